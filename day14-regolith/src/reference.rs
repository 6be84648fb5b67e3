//! The solver that reads like the puzzle: a grid of tiles, and one falling grain at a time.

use common::{Bounds, Error, Grid, Point};

use crate::cave::{Bottom, Cave, SOURCE};

/// Moves grow with the cube of the depth, so the deepest caves would take days.
pub const MOST_MOVES: u64 = 5_000_000_000;
/// At a byte each, the deepest caves would take 10 GB.
const MOST_TILES: u64 = 100_000_000;

/// Down, down-left and down-right.
const MOVES: [Point; 3] = [Point::new(0, 1), Point::new(-1, 1), Point::new(1, 1)];

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Air,
    Rock,
    Sand,
}

pub fn count_grains(cave: &Cave, bottom: Bottom, most_moves: u64) -> Result<u64, Error> {
    let (mut tiles, source) = draw(cave, bottom)?;
    let (mut grains, mut moves) = (0, 0);
    while tiles[source] == Tile::Air {
        let mut grain = source;
        while let Some(next) = fall(&tiles, grain) {
            if tiles.get(next).is_none() {
                return Ok(grains);
            }
            grain = next;
            moves += 1;
        }
        tiles[grain] = Tile::Sand;
        grains += 1;
        if moves > most_moves {
            return Err(gave_up(&format!("after {most_moves} moves")));
        }
    }
    Ok(grains)
}

/// Where a grain moves next, unless it comes to rest. Off the grid is the abyss.
fn fall(tiles: &Grid<Tile>, grain: Point) -> Option<Point> {
    let is_open = |&at: &Point| matches!(tiles.get(at), Some(Tile::Air) | None);
    MOVES.iter().map(|&step| grain + step).find(is_open)
}

/// The tiles before any sand falls, and the source's place among them.
fn draw(cave: &Cave, bottom: Bottom) -> Result<(Grid<Tile>, Point), Error> {
    // Sand moves at most one column for each row that it falls, so this floor is as good as endless.
    let y = cave.floor();
    let floor = Bounds { min: Point::new(SOURCE.x - y, y), max: Point::new(SOURCE.x + y, y) };
    let floor = (bottom == Bottom::Floor).then_some(floor);
    let rocks = || cave.rocks.iter().map(|rock| rock.bounds()).chain(floor);

    let all = rocks().fold(SOURCE.into(), Bounds::union);
    if all.area() > MOST_TILES {
        return Err(gave_up(&format!("at more than {MOST_TILES} tiles")));
    }
    let mut tiles = Grid::filled(all.width() as usize, all.height() as usize, Tile::Air);
    for at in rocks().flat_map(Bounds::points) {
        tiles[at - all.min] = Tile::Rock;
    }
    Ok((tiles, SOURCE - all.min))
}

fn gave_up(when: &str) -> Error {
    Error::new(format_args!(
        "gave up {when}: this cave is too deep to fill from the source, so use the default solver"
    ))
}
