//! Packs the colours of sprites and tiles into palette blocks.

pub(crate) const BLOCK_COLORS: usize = 15;
/// Orders of packing to try before giving up.
const ATTEMPTS: u64 = 200;

/// Each is a sorted set of colours.
pub(crate) type Blocks = Vec<Vec<u16>>;

pub(crate) fn holds(block: &[u16], colors: &[u16]) -> bool {
    colors.iter().all(|color| block.binary_search(color).is_ok())
}

pub(crate) fn union(first: &[u16], second: &[u16]) -> Vec<u16> {
    let mut union = [first, second].concat();
    union.sort_unstable();
    union.dedup();
    union
}

/// Finds up to `limit` blocks such that each set is within one. The problem is NP-hard, so this
/// tries greedy packings in several orders. Failing, it gives the number of a set that had no room.
pub(crate) fn pack(sets: &[&[u16]], limit: usize) -> Result<Blocks, usize> {
    let mut order: Vec<usize> = (0..sets.len()).filter(|&set| !sets[set].is_empty()).collect();
    order.sort_by_key(|&set| std::cmp::Reverse(sets[set].len()));
    let mut needed: Vec<usize> = Vec::new();
    for set in order {
        if !needed.iter().any(|&larger| holds(sets[larger], sets[set])) {
            needed.push(set);
        }
    }
    let mut result = pack_in_order(sets, &needed, limit);
    for _ in 0..ATTEMPTS {
        // What had no room goes first, where it shapes a block.
        let Err(failed) = result else { break };
        needed.retain(|&set| set != failed);
        needed.insert(0, failed);
        result = pack_in_order(sets, &needed, limit);
    }
    result
}

/// Fills one block at a time, always with the set that has most in common with it.
fn pack_in_order(sets: &[&[u16]], order: &[usize], limit: usize) -> Result<Blocks, usize> {
    let (mut blocks, mut waiting) = (Blocks::new(), order.to_vec());
    while let Some(&first) = waiting.first() {
        if blocks.len() == limit {
            return Err(first);
        }
        let mut block = sets[first].to_vec();
        loop {
            waiting.retain(|&set| !holds(&block, sets[set]));
            let new = |set: usize| sets[set].iter().filter(|color| !block.contains(color)).count();
            let fitting = waiting.iter().filter(|&&set| block.len() + new(set) <= BLOCK_COLORS);
            let Some(&best) = fitting.min_by_key(|&&set| 1000 * new(set) / sets[set].len()) else {
                break;
            };
            block = union(&block, sets[best]);
        }
        blocks.push(block);
    }
    Ok(blocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_that_were_drawn_with_fifteen_palettes_fit_in_fifteen() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..10 {
            // All share an outline and a highlight.
            let palette =
                |block: u16| [1, 2].into_iter().chain((0..13).map(move |it| 100 * block + it));
            let mut tile = |block| {
                let colors: Vec<u16> = palette(block).filter(|_| random.u8(..3) == 0).collect();
                union(&colors, &[])
            };
            let tiles: Vec<Vec<u16>> = (0..250).map(|index| tile(1 + index % 15)).collect();
            let sets: Vec<&[u16]> = tiles.iter().map(Vec::as_slice).collect();
            let blocks = pack(&sets, 15).unwrap();
            assert!(blocks.iter().all(|block| block.len() <= BLOCK_COLORS));
            assert!(sets.iter().all(|set| blocks.iter().any(|block| holds(block, set))));
        }
    }
}
