//! Saved states of the machine, spread over its past.

use x68kit_human68k::drives::SavedFiles;
use x68kit_m68k::Cycles;
use x68kit_machine::Machine;

use super::Heads;
use super::pages::{Image, ImageWriter, ZeroPage};
use crate::codec::{decode, encode};

pub(super) struct Checkpoint {
    pub(super) at: Cycles,
    pub(super) heads: Heads,
    image: Image,
}

impl Checkpoint {
    /// The machine, and the drives if they were in step with it when it was saved.
    pub(super) fn thaw(&self) -> (Machine, Option<SavedFiles>) {
        decode(&mut self.image.reader()).expect("a machine reads what it has written")
    }
}

/// Oldest first, and never empty.
pub(super) struct Checkpoints {
    list: Vec<Checkpoint>,
    zeros: ZeroPage,
    size: usize,
}

impl Checkpoints {
    pub(super) fn starting_with(machine: &Machine, files: Option<&SavedFiles>) -> Self {
        let mut checkpoints = Self { list: Vec::new(), zeros: ZeroPage::default(), size: 0 };
        checkpoints.insert(machine, files, Heads::default());
        checkpoints
    }

    pub(super) fn insert(&mut self, machine: &Machine, files: Option<&SavedFiles>, heads: Heads) {
        let at = machine.cpu().cycles();
        let index = self.count_up_to(at);
        let nothing = Image::default();
        let previous = self.list[..index].last().map_or(&nothing, |previous| &previous.image);
        let mut writer = ImageWriter::new(previous, &self.zeros);
        encode(&(machine, files), &mut writer);
        let image = writer.finish();
        self.size += image.exclusive_size();
        self.list.insert(index, Checkpoint { at, heads, image });
    }

    pub(super) fn oldest(&self) -> &Checkpoint {
        &self.list[0]
    }

    /// The last one at or before `moment`, or else the oldest.
    pub(super) fn nearest(&self, moment: Cycles) -> &Checkpoint {
        &self.list[self.count_up_to(moment).saturating_sub(1)]
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Drops the checkpoint that will be missed least by somebody who is at `focus`, so that the
    /// gaps grow with the distance from there. The oldest and the newest stay. Returns whether
    /// there was one to drop.
    pub(super) fn thin(&mut self, focus: Cycles) -> bool {
        let loss = |index: &usize| {
            let gap = self.list[index + 1].at - self.list[index - 1].at;
            gap.0 as f64 / (self.list[*index].at.0.abs_diff(focus.0) + 1) as f64
        };
        let least = (1..self.list.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)));
        least.map(|index| self.remove(index)).is_some()
    }

    /// Drops the oldest if another one lies at or before `moment`, and returns whether it did.
    pub(super) fn drop_oldest_before(&mut self, moment: Cycles) -> bool {
        (self.count_up_to(moment) > 1).then(|| self.remove(0)).is_some()
    }

    pub(super) fn drop_after(&mut self, moment: Cycles) {
        while self.list.len() > self.count_up_to(moment).max(1) {
            self.remove(self.list.len() - 1);
        }
    }

    fn count_up_to(&self, moment: Cycles) -> usize {
        self.list.partition_point(|checkpoint| checkpoint.at <= moment)
    }

    fn remove(&mut self, index: usize) {
        self.size -= self.list.remove(index).image.exclusive_size();
    }
}
