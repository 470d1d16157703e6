//! Draws a profile as a flame graph, in SVG with no script.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::tree::CallTree;

const WIDTH: f64 = 1200.0;
const ROW: usize = 17;
/// That of a character of the font.
const LETTER_WIDTH: f64 = 7.3;
/// A narrower box is left out.
const MIN_WIDTH: f64 = 0.2;

/// A call path, as the names from the outermost caller inwards, with its cycles and its callees'.
type Totals<'a> = BTreeMap<Vec<&'a str>, u64>;

fn totals(tree: &CallTree) -> Totals<'_> {
    let mut totals = Totals::new();
    for (names, cycles) in tree.stacks() {
        for depth in 0..=names.len() {
            *totals.entry(names[..depth].to_vec()).or_default() += cycles;
        }
    }
    totals
}

fn escaped(text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() || it >= '\u{fffe}', "?");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Warm for work, and the same for a name in every graph.
fn colour(name: &str) -> String {
    if name == super::IDLE {
        return "hsl(210,25%,80%)".into();
    }
    let hash =
        name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    format!("hsl({},85%,{}%)", hash % 55, 60 + hash / 55 % 12)
}

pub(super) fn write(tree: &CallTree, mut out: impl Write) -> io::Result<()> {
    let totals = totals(tree);
    let all = totals.values().next().map_or(1.0, |&cycles| cycles as f64);
    let width_of = |cycles: u64| WIDTH * cycles as f64 / all;
    let shown = || totals.iter().filter(|(_, cycles)| width_of(**cycles) >= MIN_WIDTH);
    let rows = shown().map(|(names, _)| names.len() + 1).max().unwrap_or(1);
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {}\" \
         font-family=\"monospace\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>",
        rows * ROW
    )?;
    // In this order a path comes right after its caller, or after its elder sibling's callees.
    let mut next_at_depth = vec![0.0];
    for (names, &cycles) in shown() {
        let (depth, width) = (names.len(), width_of(cycles));
        next_at_depth.truncate(depth + 1);
        let x = next_at_depth[depth];
        next_at_depth[depth] += width;
        next_at_depth.push(x);

        let (name, y) = (names.last().copied().unwrap_or("all"), (rows - 1 - depth) * ROW);
        // A path's end says more than its start.
        let room = ((width - 4.0) / LETTER_WIDTH) as usize;
        let label: String = name.chars().skip(name.chars().count().saturating_sub(room)).collect();
        writeln!(
            out,
            "<g><title>{}: {cycles} cycles, {:.2}%</title>\
             <rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"{}\" fill=\"{}\"/>\
             <text x=\"{:.1}\" y=\"{}\">{}</text></g>",
            escaped(name),
            100.0 * cycles as f64 / all,
            ROW - 1,
            colour(name),
            x + 2.0,
            y + 12,
            if room < 3 { String::new() } else { escaped(&label) },
        )?;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}
