//! A cycle-exact MC68000.
