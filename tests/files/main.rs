//! File formats, and the drives that the guest sees.

mod confinement;
mod drive;
mod executables;
mod folders;
mod mutation;
mod overlays;
mod pack;
mod volumes;
