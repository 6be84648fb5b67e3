//! Stores a frame's text as its difference from the frame before.

/// Texts are compared in chunks of this many bytes. Smaller ones would cost more to list than to store.
const CHUNK: usize = 8;

#[derive(Default)]
pub struct Patch {
    pieces: Vec<Piece>,
    new_bytes: Vec<u8>,
}

/// Some bytes of the old text, followed by some new ones.
struct Piece {
    start: usize,
    kept: u32,
    added: u32,
}

impl Patch {
    /// Rows are compared one by one, so that a row which grows does not shift all those below it.
    pub fn between(old: &str, new: &str) -> Self {
        let (mut patch, mut old_rows, mut start) = (Self::default(), old.split_inclusive('\n'), 0);
        for row in new.split_inclusive('\n').map(str::as_bytes) {
            let old_row = old_rows.next().unwrap_or_default().as_bytes();
            let size = if row == old_row { row.len() } else { CHUNK };
            for (at, chunk) in (0..).step_by(size).zip(row.chunks(size)) {
                patch.push(
                    chunk,
                    (old_row.get(at..at + chunk.len()) == Some(chunk)).then_some(start + at),
                );
            }
            start += old_row.len();
        }
        patch.pieces.shrink_to_fit();
        patch.new_bytes.shrink_to_fit();
        patch
    }

    fn push(&mut self, chunk: &[u8], in_old: Option<usize>) {
        let length = chunk.len() as u32;
        match (in_old, self.pieces.last_mut()) {
            (Some(start), Some(last))
                if last.added == 0 && last.start + last.kept as usize == start =>
            {
                last.kept += length
            }
            (Some(start), _) => self.pieces.push(Piece { start, kept: length, added: 0 }),
            (None, Some(last)) => last.added += length,
            (None, None) => self.pieces.push(Piece { start: 0, kept: 0, added: length }),
        }
        self.new_bytes.extend_from_slice(if in_old.is_none() { chunk } else { &[] });
    }

    pub fn apply(&self, old: &str) -> String {
        let (mut new, mut rest) = (Vec::with_capacity(old.len()), &self.new_bytes[..]);
        for &Piece { start, kept, added } in &self.pieces {
            new.extend_from_slice(&old.as_bytes()[start..][..kept as usize]);
            new.extend_from_slice(&rest[..added as usize]);
            rest = &rest[added as usize..];
        }
        String::from_utf8(new).expect("these are the bytes of a text")
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pieces[..]) + self.new_bytes.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_comes_back_from_any_other() {
        let texts = [
            "",
            "\n",
            "★★★★★★\n......",
            "★★★☆★★.\n......\n",
            "......\n★★★★★★\n\nlonger than the rest",
        ];
        for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (old, new))) {
            assert_eq!(Patch::between(old, new).apply(old), new);
        }
    }
}
