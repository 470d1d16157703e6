//! The macro that turns the [memory map](crate::map) into types and dispatch.

use std::ops::Range;

use crate::device::Device;
use crate::map::Chips;

/// How a region is wired to the data bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    /// All 16 lines.
    Word,
    /// The low 8 lines, so the odd addresses. A byte access to an even address is a bus error.
    Byte,
    /// As [`Byte`](Self::Byte), but a byte access to an even address is answered, to no effect.
    LaxByte,
}

/// What an access to a region can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It never moves an event or changes an interrupt.
    Memory,
    /// Anything.
    Io,
}

/// The part of the memory map that describes one region.
pub(crate) struct Row {
    pub(crate) addresses: Range<u32>,
    /// The contents repeat after this many bytes, which is a power of two.
    pub(crate) mirror: u32,
    pub(crate) width: Width,
    pub(crate) kind: Kind,
}

/// A chip that has a field in [`Chips`].
pub(crate) trait Fitted: Device {
    fn of(chips: &Chips) -> &Self;
    fn of_mut(chips: &mut Chips) -> &mut Self;
}

/// Makes `Region` and `Chips`, and the methods of `Hardware` that go over all of either. Dispatch is
/// static, so a row's width and kind fold into its code, and a chip costs nothing for what it lacks.
macro_rules! board {
    (
        main_memory: $ram:expr;
        $(
            $(#[$attribute:meta])* $field:ident: $chip:ty $(, level $level:literal)? {
                $($region:ident: $addresses:expr, $mirror:literal, $width:ident, $kind:ident;)*
            }
        )*
    ) => {
        use serde::{Deserialize, Serialize};
        use x68kit_m68k::{Access, BusError, Cycles, Ram};
        use $crate::board::{Fitted, Kind, Row, Width};
        use $crate::clock::Clock;
        use $crate::device::{Device, Request};
        use $crate::{Config, Hardware};

        /// A range of addresses that has one owner, one width and one wait.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Region {
            /// Main memory, as far as it is fitted.
            MainMemory,
            $($(#[doc = concat!("`", stringify!($addresses), "`")] $region,)*)*
        }

        impl Region {
            /// Every region.
            pub const ALL: &[Self] = &[Self::MainMemory, $($(Self::$region,)*)*];

            #[inline]
            pub(crate) const fn row(self) -> Row {
                let (addresses, mirror, width, kind) = match self {
                    Self::MainMemory => ($ram, 1 << 24, Width::Word, Kind::Memory),
                    $($(Self::$region => ($addresses, $mirror, Width::$width, Kind::$kind),)*)*
                };
                Row { addresses, mirror, width, kind }
            }
        }

        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) struct Chips {
            $($(#[$attribute])* pub(crate) $field: $chip,)*
        }

        $(impl Fitted for $chip {
            #[inline]
            fn of(chips: &Chips) -> &Self {
                &chips.$field
            }

            #[inline]
            fn of_mut(chips: &mut Chips) -> &mut Self {
                &mut chips.$field
            }
        })*

        impl Chips {
            pub(crate) fn new(config: Config) -> Self {
                Self { $($field: Device::new(config),)* }
            }

            #[inline]
            pub(crate) fn next_event(&self) -> Cycles {
                Cycles::NEVER $(.min(self.$field.next_event()))*
            }

            #[inline]
            pub(crate) fn next_disturbance(&self) -> Cycles {
                Cycles::NEVER $(.min(self.$field.next_disturbance(self)))*
            }

            #[inline]
            pub(crate) fn interrupt_level(&self) -> u8 {
                0 $($(.max(self.$field.interrupt_vector().map_or(0, |_| $level)))?)*
            }

            /// The vector of the first chip that requests an interrupt of this level.
            pub(crate) fn acknowledge(&mut self, level: u8) -> Option<u8> {
                $($(if level == $level && let Some(vector) = self.$field.interrupt_vector() {
                    self.$field.acknowledge();
                    return Some(vector);
                })?)*
                None
            }

            pub(crate) fn is_plausible(&self, now: Cycles, clock: Clock) -> bool {
                $(self.$field.is_plausible(now, clock))&&*
            }
        }

        impl Hardware {
            pub(crate) fn reset_chips(&mut self, ram: &mut Ram, now: Cycles) {
                $(if let Some(output) = self.chips.$field.reset(now, self.clock) {
                    <$chip>::drive(output, self, ram, now);
                })*
            }

            /// Runs the event of the first chip that has one at `time`.
            pub(crate) fn run_event_at(&mut self, ram: &mut Ram, time: Cycles) {
                $(if self.chips.$field.next_event() == time {
                    if let Some(output) = self.chips.$field.run_event(time, self.clock) {
                        <$chip>::drive(output, self, ram, time);
                    }
                    return;
                })*
            }

            pub(crate) fn peek_region(&self, request: Request) -> Result<u16, BusError> {
                match request.region {
                    Region::MainMemory => Err(BusError),
                    $($(Region::$region => self.peek_chip::<$chip>(request),)*)*
                }
            }

            pub(crate) fn region_stable_until(&self, request: Request, bits: u16) -> Cycles {
                match request.region {
                    Region::MainMemory => Cycles::NEVER,
                    $($(Region::$region => self.chips.$field.stable_until(request, bits, self),)*)*
                }
            }

            /// `select` is called first, in each region's own code, where that is a constant.
            #[inline]
            pub(crate) fn read_region(
                &mut self,
                region: Region,
                ram: &mut Ram,
                access: Access,
                select: impl FnOnce(&Self, Region),
            ) -> Result<u16, BusError> {
                match region {
                    Region::MainMemory => {
                        select(self, Region::MainMemory);
                        ram.read(access)
                    }
                    $($(Region::$region => {
                        select(self, Region::$region);
                        self.read_chip::<$chip>(Region::$region, ram, access)
                    })*)*
                }
            }

            /// As [`Self::read_region`].
            #[inline]
            pub(crate) fn write_region(
                &mut self,
                region: Region,
                ram: &mut Ram,
                access: Access,
                value: u16,
                select: impl FnOnce(&Self, Region),
            ) -> Result<(), BusError> {
                match region {
                    Region::MainMemory => {
                        select(self, Region::MainMemory);
                        ram.write(access, value)
                    }
                    $($(Region::$region => {
                        select(self, Region::$region);
                        self.write_chip::<$chip>(Region::$region, ram, access, value)
                    })*)*
                }
            }
        }
    };
}

pub(crate) use board;
