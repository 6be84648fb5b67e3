use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use base::Failure;
use base::options::Options;
use common::view::{Animation, Tile};
use common::{Bounds, Error, Point};

const LINE: [u8; 3] = [255, 128, 0];
const BACKGROUND: [u8; 3] = [0, 0, 64];

/// A line that grows to the west, ten steps a cell.
struct Line {
    steps: i64,
    has_answer: bool,
}

impl Animation for Line {
    fn step(&mut self) -> Result<bool, Error> {
        match self.steps {
            990 if self.has_answer => return Ok(false),
            990 => return Err(Error::new("no answer")),
            _ => self.steps += 1,
        }
        Ok(true)
    }

    fn count(&self) -> (u64, &'static str) {
        (self.steps as u64, "steps")
    }

    fn bounds(&self) -> Bounds {
        Bounds { min: Point::new(-self.steps / 10, 0), max: Point::new(0, 1) }
    }

    fn tile(&self, at: Point) -> Tile {
        Tile {
            symbol: '#',
            colour: if at.y == 0 && self.bounds().contains(at) { LINE } else { BACKGROUND },
        }
    }
}

fn show(has_answer: bool, options: Options) -> Result<(), Failure> {
    yule_viewer::show("Line", &|| Ok(Box::new(Line { steps: 0, has_answer })), &options)
}

/// The width, and the pixels.
fn read_png(path: &Path) -> (u32, Vec<[u8; 3]>) {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width, bytes.as_chunks().0.to_vec())
}

#[test]
fn a_gif_holds_still_and_lasts_about_fifteen_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.gif");
    show(false, Options { gif: Some(path.clone()), ..Options::default() }).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options
        .read_info(File::open(path).unwrap())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert!(frames.iter().all(|frame| (frame.width, frame.height) == (400, 8)));
    assert!((1000..2000).contains(&frames.iter().map(|frame| frame.delay).sum::<u16>()));
    let pixel = |frame: usize, x: usize| &frames[frame].buffer[4 * x..][..3];
    assert_eq!(
        [pixel(0, 395), pixel(0, 396), pixel(frames.len() - 1, 0)],
        [BACKGROUND, LINE, LINE]
    );
}

#[test]
fn a_png_has_crisp_cells() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.png");
    show(true, Options { png: Some(path.clone()), step: Some(30), ..Options::default() }).unwrap();
    assert!(read_png(&path) == (400, [[LINE; 40_000], [BACKGROUND; 40_000]].concat()));
}

#[test]
fn a_failed_export_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (file, step) in [("old.png", Some(991)), ("input.txt", None)] {
        let path = folder.path().join(file);
        fs::write(&path, "mine").unwrap();
        assert!(
            show(true, Options { png: Some(path.clone()), step, ..Options::default() }).is_err()
        );
        assert_eq!(fs::read(path).unwrap(), b"mine");
    }
    assert!(
        show(true, Options { gif: Some(folder.path().join("no/such.gif")), ..Options::default() })
            .is_err()
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
