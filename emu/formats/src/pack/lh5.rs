//! The compression method `-lh5-`: matches in a window of 8 KB, in blocks with Huffman codes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const WINDOW: usize = 8192;
const MIN_MATCH: usize = 3;
const MAX_MATCH: usize = 256;
/// How many earlier places with the same start are tried.
const MAX_CANDIDATES: usize = 128;
const BLOCK_TOKENS: usize = 8192;
const MAX_CODE_BITS: usize = 16;

/// A symbol, and the plain bits that follow its code: their count and value.
#[derive(Clone, Copy)]
struct Item(usize, usize, usize);

/// A byte or a match's length, and then a match's distance.
type Token = (Item, Option<Item>);

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    /// The highest bit first.
    fn put(&mut self, count: usize, value: usize) {
        for bit in (0..count).rev() {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= ((value >> bit & 1) as u8) << (7 - self.count % 8);
            self.count += 1;
        }
    }
}

/// A canonical Huffman code. If there is just one symbol, it takes no bits.
struct Code {
    /// Up to the last symbol that is used. Empty if there is just one.
    lengths: Vec<usize>,
    words: Vec<usize>,
    only_symbol: usize,
}

/// The depth of each symbol in a Huffman tree, or 0 if it has no weight.
fn depths(weights: &[usize]) -> Vec<usize> {
    let used = weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
    let mut trees: BinaryHeap<_> =
        used.map(|(symbol, &weight)| Reverse((weight, vec![symbol]))).collect();
    let mut depths = vec![0; weights.len()];
    while let (Some(Reverse(first)), Some(Reverse(second))) = (trees.pop(), trees.pop()) {
        let symbols = [first.1, second.1].concat();
        for &symbol in &symbols {
            depths[symbol] += 1;
        }
        trees.push(Reverse((first.0 + second.0, symbols)));
    }
    depths
}

impl Code {
    fn new(items: impl Iterator<Item = Item>) -> Self {
        let mut weights = Vec::new();
        for Item(symbol, ..) in items {
            weights.resize(weights.len().max(symbol + 1), 0);
            weights[symbol] += 1;
        }
        let mut lengths = depths(&weights);
        // Weights that are closer together give a flatter tree.
        while lengths.iter().any(|&length| length > MAX_CODE_BITS) {
            weights = weights.iter().map(|weight: &usize| weight.div_ceil(2)).collect();
            lengths = depths(&weights);
        }
        let (mut words, mut next) = (vec![0; lengths.len()], 0);
        for length in 1..=MAX_CODE_BITS {
            for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
                (words[symbol], next) = (next, next + 1);
            }
            next *= 2;
        }
        if lengths.last() == Some(&0) {
            lengths.clear();
        }
        Self { lengths, words, only_symbol: weights.len().saturating_sub(1) }
    }

    fn put(&self, bits: &mut Bits, Item(symbol, count, value): Item) {
        bits.put(self.lengths.get(symbol).copied().unwrap_or(0), self.words[symbol]);
        bits.put(count, value);
    }

    /// The number of lengths, or else 0 and the only symbol.
    fn put_size(&self, bits: &mut Bits, width: usize) {
        bits.put(width, self.lengths.len());
        if self.lengths.is_empty() {
            bits.put(width, self.only_symbol);
        }
    }

    /// One of the two small tables. In that of the lengths' code, two bits after the third entry
    /// count zeros to skip.
    fn put_table(&self, bits: &mut Bits, width: usize, can_skip: bool) {
        self.put_size(bits, width);
        for (index, &length) in self.lengths.iter().enumerate() {
            match length {
                ..7 => bits.put(3, length),
                _ => bits.put(length - 3, (1 << (length - 3)) - 2),
            }
            bits.put(if can_skip && index == 2 { 2 } else { 0 }, 0);
        }
    }

    /// The lengths as symbols of another code, in which 0 to 2 stand for runs of zeros.
    fn coded_lengths(&self) -> Vec<Item> {
        let runs = self.lengths.chunk_by(|a, b| (*a, *b) == (0, 0));
        let items = runs.flat_map(|run| match (run[0], run.len()) {
            (0, count @ ..=2) => vec![Item(0, 0, 0); count],
            (0, count @ ..=18) => vec![Item(1, 4, count - 3)],
            (0, 19) => vec![Item(0, 0, 0), Item(1, 4, 15)],
            (0, count) => vec![Item(2, 9, count - 20)],
            (length, _) => vec![Item(length + 2, 0, 0)],
        });
        items.collect()
    }
}

/// Takes the longest match at each place.
fn tokens(data: &[u8]) -> Vec<Token> {
    // For each place, the one before it that starts with the same three bytes.
    let mut latest = HashMap::new();
    let starts = data.windows(MIN_MATCH).zip(0_u32..);
    let previous: Vec<_> = starts.map(|(start, place)| latest.insert(start, place)).collect();
    let before = |place: &usize| Some((*previous.get(*place)?)? as usize);

    let (mut tokens, mut here) = (Vec::new(), 0);
    while let Some(&byte) = data.get(here) {
        let candidates = std::iter::successors(before(&here), before).take(MAX_CANDIDATES);
        let matches = candidates.take_while(|place| here - place < WINDOW).map(|place| {
            let pairs = data[place..].iter().zip(&data[here..]).take(MAX_MATCH);
            (pairs.take_while(|(a, b)| a == b).count(), place)
        });
        let Some((length, place)) = matches.max() else {
            tokens.push((Item(byte.into(), 0, 0), None));
            here += 1;
            continue;
        };
        // A distance is coded by its number of bits, and the bits after the first follow.
        let distance = here - place - 1;
        let width = (usize::BITS - distance.leading_zeros()) as usize;
        let length_symbol = 256 + length - MIN_MATCH;
        tokens.push((
            Item(length_symbol, 0, 0),
            Some(Item(width, width.saturating_sub(1), distance)),
        ));
        here += length;
    }
    tokens
}

pub(super) fn compress(data: &[u8]) -> Vec<u8> {
    let mut bits = Bits::default();
    for block in tokens(data).chunks(BLOCK_TOKENS) {
        let symbols = Code::new(block.iter().map(|token| token.0));
        let distances = Code::new(block.iter().filter_map(|token| token.1));
        let coded_lengths = symbols.coded_lengths();
        let lengths = Code::new(coded_lengths.iter().copied());
        bits.put(16, block.len());
        lengths.put_table(&mut bits, 5, true);
        symbols.put_size(&mut bits, 9);
        for item in coded_lengths {
            lengths.put(&mut bits, item);
        }
        distances.put_table(&mut bits, 4, false);
        for &(symbol, distance) in block {
            symbols.put(&mut bits, symbol);
            if let Some(distance) = distance {
                distances.put(&mut bits, distance);
            }
        }
    }
    bits.bytes
}
