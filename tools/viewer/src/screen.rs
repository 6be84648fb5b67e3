//! The terminal, borrowed for drawing and given back when dropped.

use std::env;
use std::io::{self, Write};

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use common::Bounds;
use common::view::Animation;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::camera::Camera;
use crate::playback::printable;

const STATUS_ROWS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Colours {
    None,
    Indexed,
    True,
}

pub struct Screen {
    colours: Colours,
    /// The columns and rows above the status.
    size: (usize, usize),
    /// What each row shows. Only changes are sent, and they cover the old, so nothing flickers.
    rows: Vec<String>,
}

impl Screen {
    pub fn open(colour: bool) -> io::Result<Self> {
        let colours = if !colour {
            Colours::None
        } else if cfg!(windows)
            || env::var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit")
        {
            Colours::True
        } else {
            Colours::Indexed
        };
        terminal::enable_raw_mode()?;
        let screen = Self { colours, size: (0, 0), rows: Vec::new() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Notices a resize, and says how many pixels a picture can have across and down.
    pub fn measure(&mut self) -> io::Result<[usize; 2]> {
        let (columns, rows) = terminal::size()?;
        let size =
            (usize::from(columns).max(1), usize::from(rows).saturating_sub(STATUS_ROWS).max(1));
        if std::mem::replace(&mut self.size, size) != size {
            self.rows.clear();
            queue!(io::stdout(), Clear(ClearType::All))?;
        }
        Ok([size.0, if self.colours == Colours::None { size.1 } else { 2 * size.1 }])
    }

    /// Centres the picture in the window, above the status.
    pub fn draw(
        &mut self,
        animation: &dyn Animation,
        bounds: Bounds,
        status: [String; STATUS_ROWS],
    ) -> io::Result<()> {
        let (width, height) = self.size;
        let picture = if self.colours == Colours::None {
            self.symbols(animation, bounds)
        } else {
            self.half_blocks(animation, bounds)
        };
        let mut rows = vec![" ".repeat(width); (height - picture.len()) / 2];
        rows.extend(picture);
        rows.resize(height, " ".repeat(width));
        rows.extend(status.map(|row| format!("{row:<width$.width$}")));

        let mut output: Vec<u8> = Vec::new();
        for (y, row) in rows.iter().enumerate().filter(|&(y, row)| self.rows.get(y) != Some(row)) {
            queue!(output, cursor::MoveTo(0, y as u16), Print(row))?;
        }
        self.rows = rows;
        if output.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        queue!(stdout, terminal::BeginSynchronizedUpdate)?;
        stdout.write_all(&output)?;
        execute!(stdout, terminal::EndSynchronizedUpdate)
    }

    fn symbols(&self, animation: &dyn Animation, bounds: Bounds) -> Vec<String> {
        let (width, height) = self.size;
        let camera = Camera::fit(bounds, width, height, 1);
        let row = |y: usize| {
            let symbols = (0..camera.width).map(|x| printable(camera.tile(animation, x, y).symbol));
            format!("{:^width$}", symbols.collect::<String>())
        };
        (0..camera.height).map(row).collect()
    }

    /// Two pixels to a character: `▀` in the upper one's colour, on the lower one's.
    fn half_blocks(&self, animation: &dyn Animation, bounds: Bounds) -> Vec<String> {
        let (width, height) = self.size;
        let camera = Camera::fit(bounds, width, 2 * height, usize::MAX);
        let colour = |x: usize, y: usize| {
            (y < camera.height).then(|| self.colour(camera.blend(animation, x, y)))
        };
        let row = |y: usize| {
            let (mut row, mut last) = (" ".repeat((width - camera.width) / 2), Style::new());
            for x in 0..camera.width {
                let style = Style::new().fg_color(colour(x, y)).bg_color(colour(x, y + 1));
                if std::mem::replace(&mut last, style) != style {
                    row += &style.render().to_string();
                }
                row.push('▀');
            }
            format!("{row}{last:#}{}", " ".repeat((width - camera.width).div_ceil(2)))
        };
        (0..camera.height).step_by(2).map(row).collect()
    }

    fn colour(&self, [red, green, blue]: [u8; 3]) -> Color {
        if self.colours == Colours::True {
            return RgbColor(red, green, blue).into();
        }
        // The 6 × 6 × 6 cube alone: the nearest of all 256 would turn every dark colour grey.
        let level =
            |channel: u8| [48, 115, 155, 195, 235].partition_point(|&edge| edge <= channel) as u8;
        Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
