//! Grundy values in a plain array, for games whose positions are two small numbers. A move then
//! costs one read, where the memo would hash it.

use crate::game::Game;

/// Each coordinate stays below this.
const SIDE: usize = 1001;
const UNKNOWN: u16 = u16::MAX;

#[derive(Default)]
pub struct Array {
    values: Vec<u16>,
    /// For each value, the last look at a position's moves that came upon it.
    seen_in: Vec<u32>,
    look: u32,
}

#[inline]
fn place(game: &impl Game) -> Option<usize> {
    let [row, column] = game.coordinates()?;
    (row < SIDE && column < SIDE).then(|| row * SIDE + column)
}

impl Array {
    /// Nothing if play can leave the array. The game must be impartial, and always end.
    pub fn grundy<G: Game>(&mut self, game: &G) -> Option<u32> {
        let wanted = place(game)?;
        self.values.resize(SIDE * SIDE, UNKNOWN);
        self.seen_in.resize(usize::from(UNKNOWN) + 1, 0);
        let mut stack = vec![game.clone()];
        while let Some(game) = stack.last().cloned() {
            let own = place(&game)?;
            if self.values[own] != UNKNOWN {
                stack.pop();
            } else if let Some(mex) = self.mex(&game) {
                self.values[own] = mex;
            } else {
                let is_unknown = |next: &G| place(next).is_none_or(|it| self.values[it] == UNKNOWN);
                let depth = stack.len();
                stack.extend(game.moves().map(|next| next.to).filter(is_unknown));
                if stack.len() == depth {
                    return None;
                }
            }
        }
        Some(self.values[wanted].into())
    }

    /// Nothing unless every move leads to a known value.
    fn mex(&mut self, game: &impl Game) -> Option<u16> {
        self.look += 1;
        let Self { values, seen_in, look } = self;
        let (values, seen_in, look) = (&values[..], &mut seen_in[..], *look);
        game.moves().for_each(|next| {
            let value = place(&next.to).map_or(UNKNOWN, |place| values[place]);
            seen_in[usize::from(value)] = look;
        });
        let is_whole = seen_in[usize::from(UNKNOWN)] != look;
        (0..UNKNOWN).find(|&value| seen_in[usize::from(value)] != look).filter(|_| is_whole)
    }
}
