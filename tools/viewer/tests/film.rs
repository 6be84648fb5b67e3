use std::io::Cursor;

use common::view::{Animation, Tile};
use common::{Bounds, Error, Picture, Point};
use yule_viewer::{Film, Projector, Reel};

const LINE: [u8; 3] = [255, 128, 0];
const BACKGROUND: [u8; 3] = [0, 0, 64];

/// A line that grows to the west, ten steps a cell. Its text is full of escape codes.
struct Line {
    steps: i64,
    last: i64,
}

impl Animation for Line {
    fn step(&mut self) -> Result<bool, Error> {
        self.steps += 1;
        if self.steps > self.last { Err(Error::new("too long")) } else { Ok(true) }
    }

    fn expected_steps(&self) -> Option<u64> {
        Some(self.last as u64)
    }

    fn count(&self) -> (u64, &'static str) {
        (self.steps as u64, "\x1b[2Jsteps")
    }

    fn bounds(&self) -> Bounds {
        Bounds { min: Point::new(-self.steps / 10, 0), max: Point::new(0, 1) }
    }

    fn tile(&self, at: Point) -> Tile {
        let is_line = at.y == 0 && self.bounds().contains(at);
        if is_line {
            Tile { symbol: '#', colour: LINE }
        } else {
            Tile { symbol: '\x1b', colour: BACKGROUND }
        }
    }
}

fn film(last_step: Option<u64>) -> anyhow::Result<Film<'static>> {
    Film::rehearse("Line", &|| Ok(Box::new(Line { steps: 0, last: 990 })), last_step, &mut |_| {})
}

#[test]
fn a_gif_holds_still_and_lasts_about_fifteen_seconds() {
    let file = film(None).unwrap().gif(&mut |_| {}).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options.read_info(&*file).unwrap().into_iter().flatten().collect();
    assert!(frames.iter().all(|frame| (frame.width, frame.height) == (400, 8)));
    assert!((1000..2000).contains(&frames.iter().map(|frame| frame.delay).sum::<u16>()));
    let pixel = |frame: usize, x: usize| &frames[frame].buffer[4 * x..][..3];
    assert_eq!([pixel(0, 395), pixel(0, 396), pixel(200, 0)], [BACKGROUND, LINE, LINE]);
}

#[test]
fn a_png_has_crisp_cells() {
    let file = film(Some(30)).unwrap().png(&mut |_| {}).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().width, 400);
    assert!(bytes.as_chunks().0 == [[LINE; 40_000], [BACKGROUND; 40_000]].concat());
}

#[test]
fn text_has_no_control_characters() {
    let (film, mut text) = (film(Some(10)).unwrap(), Vec::new());
    film.text(&mut text).unwrap();
    assert_eq!(text, "##\n��\n".as_bytes());
    assert_eq!(film.summary(), "Line: step 10, �[2Jsteps: 10");
}

#[test]
fn there_is_no_step_past_the_end() {
    let refusal = film(Some(991)).err().unwrap().to_string();
    assert_eq!(refusal, "Line ends after step 990, so it has no step 991. Steps count from 0");
}

#[test]
fn centuries_of_steps_or_terabytes_of_text_are_refused() {
    let start = || Ok(Box::new(Line { steps: 1 << 50, last: i64::MAX }) as _);
    let mut lines = String::new();
    let refusal = Film::rehearse("Line", &start, None, &mut |line| lines += line).err().unwrap();
    assert!(refusal.to_string().ends_with("the limit is 30 minutes. Stop earlier with --step N"));
    assert!(lines.starts_with("Line: measuring, 0%"), "{lines}");

    let film = Film::rehearse("Line", &start, Some(3), &mut |_| {}).unwrap();
    assert!(film.text(Vec::new()).unwrap_err().to_string().contains("limit of 50000000000 cells"));
}

/// Runs itself again on a terminal that does not control it, and so sends it no SIGHUP.
#[cfg(target_os = "linux")]
#[test]
fn the_player_stops_when_its_terminal_closes() {
    use rustix::pty::{OpenptFlags as Open, ioctl_tiocgptpeer, openpt, unlockpt};
    use std::io::{BufRead, BufReader};
    use std::{env, fs::File, process};

    if env::var_os("YULE_TEST_PLAYER").is_some() {
        process::exit(if film(None).unwrap().play(true).unwrap().interrupted { 130 } else { 0 });
    }
    let flags = Open::RDWR | Open::NOCTTY | Open::CLOEXEC;
    let terminal = openpt(flags).unwrap();
    unlockpt(&terminal).unwrap();
    let mut player = process::Command::new(env::current_exe().unwrap())
        .arg("the_player_stops")
        .env("YULE_TEST_PLAYER", "")
        .stdin(ioctl_tiocgptpeer(&terminal, flags).unwrap())
        .stdout(ioctl_tiocgptpeer(&terminal, flags).unwrap())
        .spawn()
        .unwrap();
    // Each row that is drawn starts with an escape code that ends in `H`.
    BufReader::new(File::from(terminal)).skip_until(b'H').unwrap();
    assert_eq!(player.wait().unwrap().code(), Some(130));
}

/// The bright pixels of each frame of a GIF of these pictures.
fn bright_pixels(pictures: impl IntoIterator<Item = Picture>) -> Vec<Vec<usize>> {
    let mut reel = Reel::default();
    pictures.into_iter().for_each(|picture| reel.push(picture));
    let projector = Projector::new(reel);
    let start = || Ok(Box::new(projector.clone()) as _);
    let mut film = Film::rehearse("Paper", &start, None, &mut |_| {}).unwrap();
    film.views = projector.views();
    let (file, mut options) = (film.gif(&mut |_| {}).unwrap(), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let bright = |frame: gif::Frame| {
        (0..frame.buffer.len() / 4).filter(|at| frame.buffer[4 * at] > 200).collect()
    };
    options.read_info(&*file).unwrap().into_iter().flatten().map(bright).collect()
}

#[test]
fn a_gif_closes_in_on_a_picture_that_shrinks() {
    let frames =
        bright_pixels(["#...\n....\n....\n....", "#"].map(|text| Picture::Text(text.into())));
    assert_eq!([frames[0].len(), frames[1].len()], [100 * 100, 400 * 400]);
}

#[test]
fn points_keep_their_place_as_the_picture_grows_up_and_left() {
    let points = [Point::new(500, 9), Point::new(499, 8)];
    let frames = bright_pixels([0, 1, 2].map(|count| Picture::Points(points[..count].to_vec())));
    assert_eq!([frames[0].len(), frames[1].len(), frames[1][0]], [0, 200 * 200, 200 * 400 + 200]);
    assert!(frames[2].ends_with(&frames[1]) && frames[2][0] == 0);
}
