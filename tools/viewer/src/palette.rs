//! The colours of a frame's characters.

use common::view::Tile;

/// A character has the same colour in every frame and every run.
pub fn look(symbol: char) -> Tile {
    match symbol {
        ' ' => return Tile::new(symbol, 0x05060c),
        '.' => return Tile::new(symbol, 0x14182a),
        '#' => return Tile::new(symbol, 0xe8e8e8),
        '█' => return Tile::new(symbol, 0xffffff),
        // Still and falling water, sand, a walker, a star, and a start and an end.
        '~' => return Tile::new(symbol, 0x2f6fe8),
        '|' => return Tile::new(symbol, 0x8fd0ff),
        'o' => return Tile::new(symbol, 0xe3b866),
        '@' => return Tile::new(symbol, 0xff8a2a),
        '*' => return Tile::new(symbol, 0xffe94a),
        'S' => return Tile::new(symbol, 0x3ddc68),
        'E' => return Tile::new(symbol, 0xf0453c),
        _ => {}
    }
    // Each character is a golden angle round the colour wheel from the one before. Those that come
    // close to each other again mostly differ in shade.
    let hue = (f64::from(u32::from(symbol)) * 0.381_966).fract() * 6.0;
    let (darkest, brightest) =
        [(0.0, 255.0), (130.0, 255.0), (0.0, 170.0), (80.0, 205.0)][symbol as usize % 4];
    let channel = |peak: f64| {
        let distance = ((hue - peak + 9.0) % 6.0 - 3.0).abs();
        (darkest + (brightest - darkest) * (2.0 - distance).clamp(0.0, 1.0)) as u8
    };
    Tile { symbol, colour: [0.0, 2.0, 4.0].map(channel) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn water_is_blue() {
        let [red, green, blue] = look('~').colour;
        assert!(blue / 2 > red.max(green));
    }

    #[test]
    fn every_ascii_character_has_a_colour_of_its_own() {
        let colours: std::collections::BTreeSet<_> =
            (' '..='~').map(|symbol| look(symbol).colour).collect();
        assert_eq!(colours.len(), 95);
        assert_eq!(
            colours.iter().filter(|colour| colour.iter().all(|&channel| channel < 100)).count(),
            2
        );
    }
}
