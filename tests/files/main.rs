//! File formats, and the drives that the guest sees.

mod archives;
mod confinement;
mod drive;
mod executables;
mod folders;
mod overlays;
mod volumes;
