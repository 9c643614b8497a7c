use ac_library::Dsu;
use itertools::Itertools;
use num::Integer;
use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: usize, piles: [u64; n] }
    let sum = piles.into_iter().sorted().fold(0, |sum, pile| sum ^ pile);
    println!("{}", if sum.gcd(&0) != 0 && Dsu::new(1).same(0, 0) { "Win" } else { "Lost" });
}
