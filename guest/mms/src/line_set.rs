//! The colour sequences that one line of the secret may still be.

use alloc::vec::Vec;

use crate::grid::MAX_SIDE;
use crate::mark::Sequence;
use crate::rules::MAX_COLOURS;
use crate::{Colour, Mark};

/// One node for each prefix of up to three pieces.
const NODES: usize = 1 + 8 + 8 * 8 + 8 * 8 * 8;

/// The first pieces of a line, as a node of a complete eight-way tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prefix(u16);

impl Prefix {
    #[inline]
    pub(crate) fn then(self, colour: Colour) -> Self {
        Self(self.0 * MAX_COLOURS as u16 + u16::from(colour) + 1)
    }
}

/// The members of a set of colours, lowest first.
pub(crate) struct Members(pub(crate) u8);

impl Iterator for Members {
    type Item = Colour;

    #[inline]
    fn next(&mut self) -> Option<Colour> {
        /// The 68000 has no instruction for this.
        static LOWEST: [Colour; 256] = {
            let mut lowest = [0; 256];
            let mut set = 1;
            while set < lowest.len() {
                lowest[set] = set.trailing_zeros() as Colour;
                set += 1;
            }
            lowest
        };
        let set = self.0;
        self.0 &= set.checked_sub(1)?;
        Some(LOWEST[usize::from(set)])
    }
}

/// A trie of sequences, so that the search sees in one look-up which colours may come next.
#[derive(Clone)]
pub(crate) struct LineSet {
    /// For each prefix that is in the set, the colours that lead on to a whole sequence.
    followers: [u8; NODES],
    length: u8,
}

impl LineSet {
    /// Every sequence of `length` pieces.
    pub(crate) fn full(length: u8, colours: u8) -> Self {
        Self { followers: [u8::MAX >> (MAX_COLOURS as u8 - colours); NODES], length }
    }

    #[inline]
    pub(crate) fn followers(&self, prefix: Prefix) -> u8 {
        self.followers[usize::from(prefix.0)]
    }

    /// Keeps the sequences that would give `guess` this `mark`, and tells whether any is left.
    pub(crate) fn narrow(&mut self, guess: &[Colour], mark: Mark) -> bool {
        let owed = Owed { stars: mark.stars, matches: mark.stars.saturating_add(mark.points) };
        self.narrow_below(Prefix::default(), guess, Unmatched::new(guess), owed)
    }

    /// Marks while it descends, so a prefix that is already wrong is dropped with all below it.
    /// `guess` is the part that follows `prefix`, and has at least two pieces.
    fn narrow_below(
        &mut self,
        prefix: Prefix,
        guess: &[Colour],
        unmatched: Unmatched,
        owed: Owed,
    ) -> bool {
        let Some((&guessed, rest)) = guess.split_first() else { return false };
        let mut kept = 0;
        for colour in Members(self.followers(prefix)) {
            let bit = 1 << colour;
            // Overpaying wraps round to a debt that no line can meet.
            let owed = Owed {
                stars: owed.stars.wrapping_sub(u8::from(colour == guessed)),
                matches: owed.matches.wrapping_sub(u8::from(unmatched.colours() & bit != 0)),
            };
            if usize::from(owed.stars.max(owed.matches)) > rest.len() {
                continue;
            }
            let (prefix, unmatched) = (prefix.then(colour), unmatched.without(bit));
            let any_left = match *rest {
                [last] => self.narrow_last(prefix, last, unmatched, owed),
                _ => self.narrow_below(prefix, rest, unmatched, owed),
            };
            if any_left {
                kept |= bit;
            }
        }
        self.followers[usize::from(prefix.0)] = kept;
        kept != 0
    }

    /// The last piece has to pay exactly what is owed, which decides all its colours at once.
    #[inline]
    fn narrow_last(
        &mut self,
        prefix: Prefix,
        guessed: Colour,
        unmatched: Unmatched,
        owed: Owed,
    ) -> bool {
        let paying = |set: u8, debt: u8| if debt == 0 { !set } else { set };
        let followers = &mut self.followers[usize::from(prefix.0)];
        *followers &= paying(1 << guessed, owed.stars) & paying(unmatched.colours(), owed.matches);
        *followers != 0
    }

    /// The sequences, in order.
    pub(crate) fn sequences(&self) -> Vec<Sequence> {
        let mut found = Vec::new();
        self.collect(Prefix::default(), &mut [0; MAX_SIDE], 0, &mut found);
        found
    }

    fn collect(
        &self,
        prefix: Prefix,
        pieces: &mut [Colour; MAX_SIDE],
        depth: usize,
        found: &mut Vec<Sequence>,
    ) {
        if depth == usize::from(self.length) {
            return found.push(Sequence::new(&pieces[..depth]));
        }
        for colour in Members(self.followers(prefix)) {
            pieces[depth] = colour;
            self.collect(prefix.then(colour), pieces, depth + 1, found);
        }
    }
}

/// What the rest of a sequence has to earn.
#[derive(Clone, Copy)]
struct Owed {
    stars: u8,
    /// Stars and points together.
    matches: u8,
}

/// The pieces of a guessed line that no piece of a sequence has matched yet. Byte n, from the
/// lowest, is the set of colours of which there are more than n.
#[derive(Clone, Copy)]
struct Unmatched(u32);

impl Unmatched {
    fn new(guess: &[Colour]) -> Self {
        Self(Sequence::new(guess).repeated)
    }

    #[inline]
    fn colours(self) -> u8 {
        self.0 as u8
    }

    /// With one piece less of the colour whose set is `bit`, if there is one.
    #[inline]
    fn without(self, bit: u8) -> Self {
        let colour = self.0 & u32::from_ne_bytes([bit; 4]);
        Self(self.0 ^ colour ^ colour >> 8)
    }
}
