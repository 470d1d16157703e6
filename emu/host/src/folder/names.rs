//! Between the names in a host folder and the names that the guest sees.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use x68kit_formats::sjis;
use x68kit_human68k::drives::names;

use crate::reserved;

/// One file under both its names.
#[derive(Clone)]
pub(super) struct Names {
    pub guest: Vec<u8>,
    pub host: OsString,
}

/// The files of one host folder, by their upper-cased guest names.
pub(super) struct Index(BTreeMap<Vec<u8>, Names>);

impl Index {
    pub(super) fn new(hosts: impl IntoIterator<Item = OsString>) -> Self {
        let mut files: Vec<_> = hosts.into_iter().map(|host| (spelling(&host), host)).collect();
        // A name goes first to the file that it reaches without the index, and last to an alias.
        files.sort_by_cached_key(|(spelling, host)| {
            let exact = for_guest(spelling);
            (exact.is_none(), exact.as_ref() != Some(host), host.clone())
        });
        let mut index = BTreeMap::new();
        for (spelling, host) in files {
            let is_taken = |key: &[u8]| index.contains_key(key);
            let guest = names::assign(&spelling, host.as_encoded_bytes(), is_taken);
            index.insert(sjis::to_uppercase(&guest), Names { guest, host });
        }
        Self(index)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Names> {
        self.0.values()
    }

    pub(super) fn get(&self, guest: &[u8]) -> Option<&Names> {
        self.0.get(&sjis::to_uppercase(guest))
    }

    pub(super) fn insert(&mut self, names: Names) {
        self.0.insert(sjis::to_uppercase(&names.guest), names);
    }

    pub(super) fn remove(&mut self, guest: &[u8]) {
        self.0.remove(&sjis::to_uppercase(guest));
    }
}

/// A host name in Shift-JIS, with `?` for what that lacks.
pub(super) fn spelling(host: &OsStr) -> Vec<u8> {
    let unescaped = host.to_str().and_then(reserved::unescape);
    let host = unescaped.as_deref().map_or(host, OsStr::new);
    sjis::from_os_str(host).unwrap_or_else(|_| sjis::encode_lossy(&host.to_string_lossy()))
}

/// The host name for a file that the guest makes: one whose [`spelling`] is `guest` again.
pub(super) fn for_guest(guest: &[u8]) -> Option<OsString> {
    names::is_spellable(guest)
        .then(|| reserved::escape(&sjis::decode_reversibly(guest)).into_owned().into())
}

/// `host` with its letters in the other case, if it has any.
pub(super) fn in_other_case(host: &OsStr) -> Option<String> {
    let host = host.to_str()?;
    [host.to_uppercase(), host.to_lowercase()].into_iter().find(|other| other != host)
}
