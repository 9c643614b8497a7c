//! Candy Piles (AtCoder AGC002, E).
//!
//! Problem: Two players take turns to eat either a whole largest pile or one candy from every
//! non-empty pile. Whoever eats the last candy loses.
//!
//! Why: Draw the piles as columns, tallest first. A move removes the left column or the bottom
//! row, so the corner of what remains steps right or up, and whoever steps off the diagram loses.
//! If the cell diagonally up and right of a cell loses, the two cells between them win, so the
//! cell loses too. If that diagonal cell wins, it has a losing successor, and by the same rule so
//! has the cell. The start therefore has the outcome of the last cell on its diagonal. From there
//! only a straight walk up or right remains, and the mover wins if either has an odd number of
//! steps.
//!
//! Complexity: O(N log N).

use std::io;

fn first_wins(mut piles: Vec<usize>) -> bool {
    piles.sort_unstable_by(|a, b| b.cmp(a));
    let corner = (0..piles.len()).take_while(|&i| piles[i] > i).count() - 1;
    let up = piles[corner] - corner - 1;
    let right = piles[corner + 1..].iter().filter(|&&pile| pile > corner).count();
    up % 2 == 1 || right % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let piles: Vec<usize> = numbers.take(n).collect();
    let winner = if first_wins(piles) { "First" } else { "Second" };
    println!("{winner}");
    Ok(())
}
