//! What is used of the metadata: source lines, branch weights, and nodes for `debug_info`.

use std::collections::HashMap;
use std::path::Path;

use super::Node;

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
        if matches!(self.directory, "" | ".") || Path::new(self.file).has_root() {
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
    /// Whether any crate was compiled with more than line tables.
    pub(crate) has_variables: bool,
}

impl<'a> Metadata<'a> {
    pub(super) fn add(&mut self, line: &'a str) {
        if let Some((number, node)) = line.split_once(" = ")
            && let Ok(number) = number.parse()
        {
            self.has_variables |= node.starts_with("distinct !DICompileUnit(")
                && node.contains("emissionKind: FullDebug");
            self.nodes.insert(number, node);
        }
    }

    /// The source line of an instruction or a function.
    ///
    /// A line table holds one line for each address, with no chain of inlined callers. The user's
    /// own line says more than one inside `core`, so this is the innermost outside the standard
    /// library, or else the outermost.
    pub(crate) fn location(&self, number: u32) -> Option<Location<'a>> {
        self.shown(number).map(|(_, location)| location)
    }

    /// The node that [`location`](Self::location) takes its line from.
    pub(crate) fn shown_node(&self, number: u32) -> Option<Node<'_>> {
        self.node(self.shown(number).map_or(number, |(shown, _)| shown))
    }

    fn shown(&self, number: u32) -> Option<(u32, Location<'a>)> {
        let caller = |number: &u32| number_after(self.nodes.get(number)?, "inlinedAt: !");
        let chain = std::iter::successors(Some(number), caller).take(MAX_INLINING_DEPTH);
        let mut found = None;
        for (number, location) in
            chain.filter_map(|it| Some((it, self.place(self.nodes.get(&it)?)?)))
        {
            found = Some((number, location));
            if !location.is_in_standard_library() {
                break;
            }
        }
        found
    }

    pub(crate) fn node(&self, number: u32) -> Option<Node<'_>> {
        Node::new(self, number, self.nodes.get(&number)?)
    }

    /// Whether a variable is declared there, or nowhere.
    pub(crate) fn is_in_standard_library(&self, variable: u32) -> bool {
        let place = self.nodes.get(&variable).and_then(|node| self.place(node));
        place.is_none_or(|place| place.is_in_standard_library())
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
