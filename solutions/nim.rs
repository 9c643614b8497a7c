//! Stone Game (1), from CSDN Heroes
//!
//! Problem: two players take turns to remove one or more stones from one pile, and the player
//! with no move loses. Cases run until the end of the input. Does the first player win?
//!
//! Why: every move from a position whose piles XOR to 0 changes the XOR. From any other position,
//! a pile that has the top bit of the XOR can be lowered to make it 0. So the first player wins
//! exactly when the XOR is not 0.
//!
//! Complexity: O(n) time a case, in constant memory. The input has no bound, so it is read in
//! chunks, and its digits are converted eight at a time.

use std::io::{self, BufWriter, Read, Write};

const CHUNK: usize = 1 << 16;

/// The number that eight digits spell, the first in the lowest byte.
fn eight_digits(bytes: u64) -> u64 {
    let pairs = (bytes & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
}

fn for_each_number(mut take: impl FnMut(u64) -> io::Result<()>) -> io::Result<()> {
    let mut text = Vec::with_capacity(CHUNK + 64);
    loop {
        let is_last = io::stdin().take(CHUNK as u64).read_to_end(&mut text)? < CHUNK;
        if is_last {
            text.extend([b' '; 16]);
        }
        // A number is read through a window of 16 bytes; the rest waits for the next chunk.
        let mut at = 0;
        while let Some(window) = text.get(at..at + 16) {
            let window = u128::from_le_bytes(window.try_into().unwrap());
            // Digits have the bit 0x10, and white space does not.
            let digits = (!window & u128::from_le_bytes([0x10; 16])).trailing_zeros() / 8;
            at += digits as usize + 1;
            if digits > 0 {
                let padded = window << (128 - 8 * digits);
                take(
                    eight_digits(padded as u64) * 100_000_000 + eight_digits((padded >> 64) as u64),
                )?;
            }
        }
        if is_last {
            return Ok(());
        }
        text.drain(..at);
    }
}

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut piles_left, mut xor) = (0, 0);
    for_each_number(|number| {
        if piles_left == 0 {
            (piles_left, xor) = (number, 0);
            return Ok(());
        }
        (piles_left, xor) = (piles_left - 1, xor ^ number);
        match (piles_left, xor) {
            (0, 0) => output.write_all(b"Lost\n"),
            (0, _) => output.write_all(b"Win\n"),
            _ => Ok(()),
        }
    })?;
    output.flush()
}
