//! Writes RLE, finding the runs a word at a time.

use crate::io::format::b0;
use crate::io::format::output::{Output, blocks_in_reading_order};
use crate::io::format::states::LETTERS;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{BLOCK_SIDE, Pattern, set_bits};
use std::io;

const LINE_WIDTH: usize = 70;

pub(crate) fn write(pattern: &Pattern, mut output: Output) -> io::Result<()> {
    let inverted = b0::differs_in_golly(pattern).then(|| b0::inverted(pattern)).transpose()?;
    let pattern = inverted.as_ref().unwrap_or(pattern);
    let CellRect { x, y, width, height } =
        pattern.cells.bounds().unwrap_or(CellRect::centred(0, 0));
    match pattern.generation {
        0 => writeln!(output, "#CXRLE Pos={x},{y}")?,
        generation => writeln!(output, "#CXRLE Pos={x},{y} Gen={generation}")?,
    }
    output.write_notes(&pattern.notes, ["#N ", "#O ", "#C "])?;
    writeln!(output, "x = {width}, y = {height}, rule = {}{}", pattern.rule, pattern.grid)?;

    let blocks = blocks_in_reading_order(&pattern.cells);
    let has_letters = pattern.rule.states() > 2 || pattern.cells.has_states();
    let planes = pattern.cells.planes();
    let cursor = CellPos::new(x, y);
    let mut encoder = Encoder { left: x, cursor, state: 1, has_letters, ..Encoder::default() };
    let mut done = 0;
    for band in blocks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
        for row in 0..BLOCK_SIDE {
            for (at, block) in band {
                let start = at.rect().top_left() + CellPos::new(0, row);
                let word = block[row as usize];
                if let [_] = planes[..] {
                    encoder.add_word(start, word);
                    continue;
                }
                let row_of = |plane: usize| Some(planes.get(plane)?.block(*at)?[row as usize]);
                let bits: [u64; 8] = std::array::from_fn(|plane| row_of(plane).unwrap_or(0));
                for x in set_bits(word) {
                    let state = bits.iter().rfold(0, |state, it| state << 1 | (it >> x & 1) as u8);
                    encoder.change_state(state);
                    encoder.add_word(start, 1 << x);
                }
            }
            output.write_all(&encoder.text)?;
            encoder.text.clear();
        }
        done += band.len();
        output.report(done, blocks.len())?;
    }
    encoder.end_live_run();
    encoder.push(1, b'!');
    encoder.text.push(b'\n');
    encoder.text.extend(pattern.rule.table().unwrap_or_default().bytes());
    output.write_all(&encoder.text)
}

#[derive(Default)]
struct Encoder {
    text: Vec<u8>,
    column: usize,
    left: i64,
    /// The cell after the last live one.
    cursor: CellPos,
    /// The number of live cells that are not yet written, because the next word may continue the
    /// run.
    live_run: i64,
    /// The state of the cells in `live_run`.
    state: u8,
    has_letters: bool,
}

impl Encoder {
    fn add_word(&mut self, start: CellPos, mut word: u64) {
        if word != 0 && start.y != self.cursor.y {
            self.end_live_run();
            self.push(start.y - self.cursor.y, b'$');
            self.cursor = CellPos::new(self.left, start.y);
        }
        while word != 0 {
            let first = word.trailing_zeros();
            let x = start.x + i64::from(first);
            let length = i64::from((word >> first).trailing_ones());
            if x != self.cursor.x {
                self.end_live_run();
                self.push(x - self.cursor.x, if self.has_letters { b'.' } else { b'b' });
            }
            self.live_run += length;
            self.cursor.x = x + length;
            // The carry clears the lowest run of ones.
            word &= word.wrapping_add(1 << first);
        }
    }

    fn change_state(&mut self, state: u8) {
        if state != self.state {
            self.end_live_run();
            self.state = state;
        }
    }

    #[inline]
    fn end_live_run(&mut self) {
        let prefixes = (self.state - 1) / LETTERS;
        let letter = b'A' + (self.state - 1) % LETTERS;
        match std::mem::take(&mut self.live_run) {
            0 => {}
            run if !self.has_letters => self.push(run, b'o'),
            run if prefixes == 0 => self.push(run, letter),
            run => {
                // A line may not break between the two letters.
                let token = format!("{}{}", char::from(b'o' + prefixes), char::from(letter));
                let token = if run > 1 { format!("{run}{token}") } else { token };
                self.make_room(token.len());
                self.text.extend(token.bytes());
            }
        }
    }

    #[inline]
    fn push(&mut self, count: i64, symbol: u8) {
        if count < 10 {
            // In a soup it is unpredictable whether a run has a count, so this avoids a branch on
            // that.
            let length = 1 + usize::from(count > 1);
            self.make_room(length);
            let end = self.text.len() + length;
            let first = if count > 1 { b'0' + count as u8 } else { symbol };
            self.text.extend_from_slice(&[first, symbol]);
            self.text.truncate(end);
        } else {
            let digits = count.ilog10() + 1;
            self.make_room(digits as usize + 1);
            let digit = |place: u32| b'0' + (count / 10_i64.pow(place) % 10) as u8;
            self.text.extend((0..digits).rev().map(digit));
            self.text.push(symbol);
        }
    }

    #[inline]
    fn make_room(&mut self, length: usize) {
        if self.column + length > LINE_WIDTH {
            self.text.push(b'\n');
            self.column = 0;
        }
        self.column += length;
    }
}
