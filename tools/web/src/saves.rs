//! Saved data, for a store that cannot be waited for.
//!
//! What the guest saves queues up here. Within one transaction the page reads the records that it
//! concerns, has it merged into them, and writes them. So two tabs keep each other's work, as two
//! runs of the command do, and what a full store refuses is still here to be exported.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use x68kit_formats::printable;
use x68kit_formats::saves::{Changes, MediumId, SavedMedium, Saves, SavesError};
use x68kit_machine::drives::{Checkout, SaveStore};

use crate::bytes::Bytes;

/// A `.x68save` file of one medium. Its key is the medium's id, or `backup/ID/MARK`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    key: String,
    name: String,
    /// `None` removes the record.
    file: Option<Bytes>,
}

impl Record {
    fn new(key: String, id: MediumId, medium: SavedMedium) -> Result<Self, SavesError> {
        let name = printable::name(&medium.name).into_owned();
        let saves = (!medium.changes.is_empty()).then(|| Saves { media: [(id, medium)].into() });
        Ok(Self { key, name, file: saves.map(|it| it.to_bytes().map(Bytes)).transpose()? })
    }

    fn parse(&self) -> Result<Saves, SavesError> {
        self.file.as_ref().map_or(Ok(Saves::default()), |file| Saves::parse(&file.0))
    }
}

/// A record for each medium in a `.x68save` file.
pub(crate) fn split(file: &[u8]) -> Result<Vec<Record>, SavesError> {
    let media = Saves::parse(file)?.media.into_iter();
    media.map(|(id, medium)| Record::new(id.to_string(), id, medium)).collect()
}

/// The writes of one run, until they are [taken](Unwritten::take_from).
pub(crate) struct Outbox {
    pub(crate) now: Duration,
    /// Differs from that of every other run.
    mark: String,
    count: u64,
    writes: Vec<Write>,
}

struct Write {
    /// Its backup is where one would go, if one is needed.
    checkout: Checkout,
    changes: Changes,
}

impl Outbox {
    pub(crate) fn new(now: Duration, mark: String) -> Self {
        Self { now, mark, count: 0, writes: Vec::new() }
    }
}

impl SaveStore for Outbox {
    type Error = Infallible;

    fn now(&self) -> Duration {
        self.now
    }

    fn commit(&mut self, checkout: &mut Checkout, changes: &Changes) -> Result<(), Infallible> {
        if checkout.open_backup().is_none() {
            self.count += 1;
            let key = format!("backup/{}/{}-{}", checkout.id, self.mark, self.count);
            checkout.backup = Some(key.into());
        }
        self.writes.push(Write { checkout: checkout.clone(), changes: changes.clone() });
        Ok(())
    }

    fn location(&self, _: MediumId) -> Result<String, Infallible> {
        Ok("this browser".into())
    }
}

impl Write {
    fn backup_key(&self) -> String {
        self.checkout.backup.iter().map(|key| key.to_string_lossy()).collect()
    }
}

/// All that guests have saved and the store does not hold yet, oldest first.
#[derive(Default)]
pub(crate) struct Unwritten {
    writes: Vec<Write>,
    /// How many of them are in the present transaction.
    in_flight: usize,
}

impl Unwritten {
    pub(crate) fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// A write that goes on from one that waits takes its place, which bounds the queue.
    pub(crate) fn take_from(&mut self, outbox: &mut Outbox) {
        for new in outbox.writes.drain(..) {
            let waiting = &mut self.writes[self.in_flight..];
            match waiting.iter_mut().rfind(|it| it.checkout.id == new.checkout.id) {
                Some(old)
                    if !new.checkout.is_detached
                        && old.checkout.is_by_sectors == new.checkout.is_by_sectors
                        && old.changes == new.checkout.base.changes =>
                {
                    old.changes = new.changes;
                }
                _ => self.writes.push(new),
            }
        }
    }

    /// Begins a transaction, and gives the keys of the records that [`merge`](Self::merge) needs.
    pub(crate) fn begin(&mut self) -> Vec<String> {
        self.in_flight = self.writes.len();
        self.writes.iter().flat_map(|it| [it.checkout.id.to_string(), it.backup_key()]).collect()
    }

    /// The records to write, given those that are there. One that cannot be read becomes a backup.
    pub(crate) fn merge(&self, stored: &[Record]) -> Result<Vec<Record>, SavesError> {
        let (mut merged, mut damaged) = (BTreeMap::new(), Vec::new());
        for write in &self.writes[..self.in_flight] {
            let id = write.checkout.id;
            let mut take = |merged: &mut BTreeMap<String, _>, key: &String| {
                merged.remove(key).map(|(_, medium)| medium).or_else(|| {
                    let record = stored.iter().find(|record| record.key == *key)?;
                    let key = format!("{}-unreadable", write.backup_key());
                    let keep = |_: &_| damaged.push(Record { key, ..record.clone() });
                    record.parse().inspect_err(keep).ok()?.media.remove(&id)
                })
            };
            let before = take(&mut merged, &id.to_string());
            let (new, displaced) = write.checkout.merge(before, &write.changes);
            merged.insert(id.to_string(), (id, new));
            if let Some(displaced) = displaced {
                let earlier = take(&mut merged, &write.backup_key());
                merged.insert(write.backup_key(), (id, displaced.into_backup(earlier)));
            }
        }
        let merged = merged.into_iter().map(|(key, (id, medium))| Record::new(key, id, medium));
        merged.chain(damaged.into_iter().map(Ok)).collect()
    }

    /// Ends the transaction. What it has not stored is tried again with the next.
    pub(crate) fn end(&mut self, is_stored: bool) {
        let count = std::mem::take(&mut self.in_flight);
        self.writes.drain(..if is_stored { count } else { 0 });
    }

    /// All saved data as it would be if the store took everything, and for each record that cannot
    /// be read, its key and a message.
    pub(crate) fn over(&self, stored: &[Record]) -> (Saves, Vec<(String, String)>) {
        let (mut all, mut damaged) = (Saves::default(), Vec::new());
        for record in stored {
            match record.parse() {
                Ok(saves) => all.media.extend(saves.media),
                Err(cause) => damaged.push((
                    record.key.clone(),
                    format!("cannot read the saved data of {}: {cause}", record.name),
                )),
            }
        }
        for Write { checkout, changes } in &self.writes {
            let (new, _) = checkout.merge(all.media.remove(&checkout.id), changes);
            all.media.extend((!new.changes.is_empty()).then_some((checkout.id, new)));
        }
        (all, damaged)
    }
}

#[cfg(test)]
mod tests {
    use x68kit_machine::drives::{Autosave, Drives};

    use super::*;

    /// A tab whose guest has two blocks of SRAM.
    struct Tab {
        autosave: Autosave<Outbox>,
        unwritten: Unwritten,
    }

    impl Tab {
        fn new(mark: &str) -> Self {
            let outbox = Outbox::new(Duration::ZERO, mark.into());
            let autosave = Autosave::new(outbox, &Drives::new(), &[0; 512], false);
            Self { autosave, unwritten: Unwritten::default() }
        }

        fn save(&mut self, blocks: [u8; 2]) {
            self.autosave.note_sram(blocks.map(|byte| [byte; 256]).as_flattened());
            self.autosave.write(&Drives::new());
            self.unwritten.take_from(self.autosave.store());
        }

        fn store(&mut self, store: &mut Vec<Record>) {
            self.unwritten.begin();
            for record in self.unwritten.merge(store).unwrap() {
                store.retain(|old| old.key != record.key);
                store.push(record);
            }
            self.unwritten.end(true);
        }
    }

    fn blocks(saves: &Saves) -> Vec<u8> {
        saves.media[&MediumId::Sram].changes.blocks.values().map(|block| block[0]).collect()
    }

    fn under(store: &[Record], prefix: &str) -> Vec<Vec<u8>> {
        let records = store.iter().filter(|record| record.key.starts_with(prefix));
        records.map(|record| blocks(&record.parse().unwrap())).collect()
    }

    #[test]
    fn two_tabs_keep_each_others_work_and_a_backup_of_what_both_wrote() {
        let (mut first, mut second, mut store) = (Tab::new("a"), Tab::new("b"), Vec::new());
        first.save([1, 0]);
        first.store(&mut store);
        second.save([0, 2]);
        second.store(&mut store);
        assert_eq!((under(&store, "sram"), under(&store, "backup")), (vec![vec![1, 2]], vec![]));
        second.save([3, 2]);
        second.store(&mut store);
        assert_eq!(under(&store, "sram"), [[3, 2]]);
        assert_eq!(under(&store, "backup"), [[1, 2]]);
    }

    #[test]
    fn what_a_full_store_refuses_waits_and_can_be_exported() {
        let (mut tab, mut store) = (Tab::new("a"), Vec::new());
        for value in 1..=9 {
            tab.save([value, 7]);
            tab.unwritten.begin();
            tab.unwritten.end(false);
        }
        assert_eq!(
            (tab.unwritten.writes.len(), blocks(&tab.unwritten.over(&store).0)),
            (1, vec![9, 7])
        );
        tab.store(&mut store);
        assert!(tab.unwritten.is_empty());
        assert_eq!(under(&store, ""), [[9, 7]]);
    }

    #[test]
    fn a_save_during_a_transaction_waits_for_the_next() {
        let mut tab = Tab::new("a");
        tab.save([1, 1]);
        tab.unwritten.begin();
        let mut store = tab.unwritten.merge(&[]).unwrap();
        tab.save([2, 1]);
        tab.unwritten.end(true);
        tab.store(&mut store);
        assert_eq!(under(&store, ""), [[2, 1]]);
    }

    #[test]
    fn a_record_that_cannot_be_read_is_named_and_never_written_over() {
        let file = Some(Bytes(b"x68kit saves\n\0\0\0\x09".to_vec()));
        let mut store =
            vec![Record { key: "sram".into(), name: "SRAM".into(), file: file.clone() }];
        let mut tab = Tab::new("a");
        assert!(tab.unwritten.over(&store).1[0].1.contains("SRAM: it has format version 9"));
        tab.save([1, 1]);
        tab.store(&mut store);
        assert!(store.iter().any(|it| it.key.starts_with("backup/sram/") && it.file == file));
        assert_eq!(under(&store, "sram"), [[1, 1]]);
    }
}
