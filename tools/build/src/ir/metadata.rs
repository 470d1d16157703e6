//! What is used of the metadata: source lines and branch weights.

use std::collections::HashMap;

/// Where the sysroot's sources appear to be.
pub(crate) const STANDARD_LIBRARY_PATH: &str = "/rustc/library";

/// Bounds the walk through scopes, which malformed input could make endless.
const MAX_INLINING_DEPTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location<'a> {
    /// `.` for the workspace, and a stand-in for the folder of any other crate.
    directory: &'a str,
    file: &'a str,
    pub(crate) line: u32,
}

impl Location<'_> {
    /// Still escaped as in the IR.
    pub(crate) fn path(&self) -> String {
        if matches!(self.directory, "" | ".") || self.file.starts_with('/') {
            return self.file.into();
        }
        format!("{}/{}", self.directory, self.file)
    }

    fn is_in_standard_library(&self) -> bool {
        [self.directory, self.file].iter().any(|path| path.starts_with(STANDARD_LIBRARY_PATH))
    }
}

#[derive(Default)]
pub(crate) struct Metadata<'a> {
    nodes: HashMap<u32, &'a str>,
}

impl<'a> Metadata<'a> {
    pub(super) fn add(&mut self, line: &'a str) {
        if let Some((number, node)) = line.split_once(" = ")
            && let Ok(number) = number.parse()
        {
            self.nodes.insert(number, node);
        }
    }

    /// The source line of an instruction or a function.
    ///
    /// A line table holds one line for each address, with no chain of inlined callers. The user's
    /// own line says more than one inside `core`, so this is the innermost outside the standard
    /// library, or else the outermost.
    pub(crate) fn location(&self, number: u32) -> Option<Location<'a>> {
        let innermost = self.nodes.get(&number).copied();
        let chain = std::iter::successors(innermost, |node| self.reference(node, "inlinedAt: !"));
        let mut found = None;
        for location in chain.take(MAX_INLINING_DEPTH).filter_map(|node| self.place(node)) {
            found = Some(location);
            if !location.is_in_standard_library() {
                break;
            }
        }
        found
    }

    fn place(&self, node: &'a str) -> Option<Location<'a>> {
        let line = number_after(node, "line: ").filter(|&line| line != 0)?;
        let file = self.reference(node, "file: !");
        let file = file.or_else(|| self.reference(self.reference(node, "scope: !")?, "file: !"))?;
        let text = |key| Some(file.split_once(key)?.1.split_once('"')?.0);
        Some(Location { directory: text("directory: \"")?, file: text("filename: \"")?, line })
    }

    fn reference(&self, node: &str, key: &str) -> Option<&'a str> {
        self.nodes.get(&number_after(node, key)?).copied()
    }

    /// Which way a branch nearly always goes, if its weights say so.
    pub(super) fn expected_condition(&self, number: u32) -> Option<bool> {
        const SKEW: u64 = 16;
        let mut weights = self.nodes.get(&number)?.split("i32 ").skip(1).map(|text| {
            text.trim_end_matches([',', ' ', '}']).parse::<i32>().map(|w| u64::from(w as u32))
        });
        let (taken, skipped) = (weights.next()?.ok()?, weights.next()?.ok()?);
        (taken.max(skipped) > SKEW * taken.min(skipped)).then_some(taken > skipped)
    }
}

fn number_after(node: &str, key: &str) -> Option<u32> {
    let (_, rest) = node.split_once(key)?;
    rest.split([',', ')']).next()?.parse().ok()
}
