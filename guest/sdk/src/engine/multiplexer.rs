//! Shows more sprites than the hardware has, by using each again further down the screen.
//!
//! Sprites are sorted into bands of 32 lines by their tops. The even bands take turns with the
//! hardware's even sprites, and the odd bands with the odd ones. A band has been shown 16 lines
//! before the next of its bank begins, and that one is copied in between.
//!
//! A band holds 64 sprites. More would break the hardware's own limit of 32 on a line.

#![expect(unsafe_code, reason = "the sort handles every sprite of every frame")]

use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr;

use super::transfer::{BANK_SPRITES, Entry};

const BAND_LINES: u16 = 32;
/// For 512 lines, and the 16 above them from which a sprite reaches the screen.
const MAX_BANDS: usize = 17;

pub(super) struct Bands {
    entries: [[Entry; BANK_SPRITES]; MAX_BANDS],
    lengths: [u8; MAX_BANDS],
    longest: u8,
    count: usize,
    rooms: Rooms,
}

/// Where a band's next entry goes. On the 68000 it takes as many bytes as a band has lines, so a
/// sprite's y needs no shift to find it.
#[repr(C)]
struct Room {
    next: *mut Entry,
    end: *mut Entry,
    /// The gap before the layer that is being sorted.
    gap: Range<*mut Entry>,
    padding: MaybeUninit<[u8; BAND_LINES as usize - 16]>,
}

/// One for every 10-bit coordinate. Those beyond the screen's bands are always full.
type Rooms = [Room; 32];

impl Room {
    fn len(&self) -> usize {
        BANK_SPRITES - (self.end.addr() - self.next.addr()) / size_of::<Entry>()
    }

    /// # Safety
    /// The band has room.
    #[inline]
    unsafe fn push(&mut self, entry: Entry) {
        // SAFETY: `next` is before `end`.
        unsafe {
            self.next.write(entry);
            self.next = self.next.add(1);
        }
    }

    /// Gives up the gaps between the layers of a full band, and their order with them.
    #[cold]
    #[inline(never)]
    fn close_gaps(&mut self) {
        // SAFETY: these are the band's entries, to which there is no other reference.
        unsafe {
            let start = self.end.sub(BANK_SPRITES);
            (self.next, self.gap.end) = (start, ptr::null_mut());
            for entry in (0..BANK_SPRITES).map(|index| start.add(index).read()) {
                if !entry.is_hidden() {
                    self.push(entry);
                }
            }
        }
    }
}

impl Bands {
    pub(super) fn new(lines: u16) -> Self {
        let count = usize::from((lines + 16).div_ceil(BAND_LINES)).min(MAX_BANDS);
        let full = || Room {
            next: ptr::null_mut(),
            end: ptr::null_mut(),
            gap: ptr::null_mut()..ptr::null_mut(),
            padding: MaybeUninit::uninit(),
        };
        Self {
            entries: [[Entry::HIDDEN; _]; _],
            lengths: [0; _],
            longest: 0,
            count,
            rooms: core::array::from_fn(|_| full()),
        }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn longest(&self) -> usize {
        self.longest.into()
    }

    #[inline]
    pub(super) fn get(&self, band: usize) -> &[Entry] {
        &self.entries[band][..self.lengths[band].into()]
    }

    /// The line of the screen from which a band, the third or a later one, may be copied.
    #[inline]
    pub(super) fn first_free_line(band: usize) -> u16 {
        (band as u16 - 1) * BAND_LINES - 1
    }

    /// Sorts sprites, front ones first, that are divided into layers at `layer_starts`. Returns how
    /// many found their band full.
    #[inline(never)]
    pub(super) fn sort(&mut self, sprites: &[Entry], layer_starts: &[u16]) -> u16 {
        let rooms = &mut self.rooms;
        for (room, band) in rooms.iter_mut().zip(&mut self.entries[..self.count]) {
            let range = band.as_mut_ptr_range();
            (room.next, room.end) = (range.start, range.end);
        }
        let (mut start, mut left_out, mut with_gaps) = (0, 0, 0);
        for end in layer_starts.iter().map(|&start| start.into()).chain([sprites.len()]) {
            let follows_a_layer = start != 0 && start != end;
            if follows_a_layer {
                align(&mut rooms[..self.count]);
                with_gaps = u32::MAX;
            }
            left_out += distribute(&sprites[start..end], rooms, &mut with_gaps);
            // A gap that nothing follows need not be copied.
            for room in
                rooms[..self.count].iter_mut().filter(|it| follows_a_layer && it.next == it.gap.end)
            {
                room.next = room.gap.start;
            }
            start = end;
        }
        self.longest = 0;
        for (length, room) in self.lengths[..self.count].iter_mut().zip(rooms) {
            *length = room.len() as u8;
            self.longest = self.longest.max(*length);
        }
        left_out
    }
}

/// `with_gaps` has a bit for each band that may have some. Gives the number that found their band full.
fn distribute(mut sprites: &[Entry], rooms: &mut Rooms, with_gaps: &mut u32) -> u16 {
    let mut left_out = 0;
    loop {
        #[cfg(target_arch = "m68k")]
        distribute_until_full(&mut sprites, rooms);
        let Some(&sprite) = sprites.split_off_first() else { return left_out };
        let band = usize::from(sprite.y / BAND_LINES) % rooms.len();
        let room = &mut rooms[band];
        if room.next == room.end && !room.end.is_null() && *with_gaps & 1 << band != 0 {
            *with_gaps &= !(1 << band);
            room.close_gaps();
        }
        if room.next == room.end {
            left_out += 1;
        } else {
            // SAFETY: the band is not full.
            unsafe { room.push(sprite) }
        }
    }
}

/// The usual case of [`distribute`], in three fifths of the time. It leaves the sprites from the first
/// whose band is full.
#[cfg(target_arch = "m68k")]
#[inline]
fn distribute_until_full(sprites: &mut &[Entry], rooms: &mut Rooms) {
    const { assert!(size_of::<Room>() == BAND_LINES as usize) };
    let mut untouched = sprites.len() as i16;
    // SAFETY: it reads no more than the sprites, and writes only where a room has space.
    unsafe {
        core::arch::asm!(
            "   bra.s 2f",
            "1: move.l ({sprite})+,{place}",
            "   move.w {place},{band}",
            "   and.w {mask},{band}",
            "   move.l ({rooms},{band}.w),{next}",
            "   cmp.l 4({rooms},{band}.w),{next}",
            "   beq.s 3f",
            "   move.l {place},({next})+",
            "   move.l ({sprite})+,({next})+",
            "   move.l {next},({rooms},{band}.w)",
            "2: dbra {count},1b",
            "3: addq.w #1,{count}",
            sprite = inout(reg_addr) sprites.as_ptr() => _,
            rooms = in(reg_addr) rooms.as_mut_ptr(),
            mask = in(reg_data) 31 * BAND_LINES,
            count = inout(reg_data) untouched,
            place = out(reg_data) _,
            band = out(reg_data) _,
            next = out(reg_addr) _,
            options(nostack),
        );
    }
    *sprites = &sprites[sprites.len() - untouched as usize..];
}

/// Of two sprites the lower number is in front, so a new layer starts after all that its own band
/// and those beside it hold.
fn align(rooms: &mut [Room]) {
    let mut above = 0;
    for band in 0..rooms.len() {
        let (own, below) = (rooms[band].len(), rooms.get(band + 1).map_or(0, Room::len));
        let (room, count) = (&mut rooms[band], above.max(below).saturating_sub(own));
        room.gap = room.next..room.next.wrapping_add(count);
        while room.next != room.gap.end {
            // SAFETY: the band then holds as many entries as another. A volatile write keeps the
            // compiler from calling `memset`, which is slower for so few.
            unsafe {
                (&raw mut (*room.next).look).write_volatile(Entry::HIDDEN.look);
                room.next = room.next.add(1);
            }
        }
        above = own;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    fn scatter(random: &mut fastrand::Rng, count: u32) -> Vec<Entry> {
        (0..count).map(|number| Entry { x: 0, y: random.u16(1..272), look: number + 1 }).collect()
    }

    /// Each sprite that is shown, with the number that the hardware knows it by.
    fn numbered(bands: &Bands) -> Vec<(Entry, usize)> {
        let of_band = |band: usize| bands.get(band).iter().copied().zip((band % 2..).step_by(2));
        (0..bands.count()).flat_map(of_band).filter(|(it, _)| !it.is_hidden()).collect()
    }

    #[test]
    fn an_earlier_layer_is_in_front_wherever_two_sprites_meet() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut bands = Bands::new(256);
        for _ in 0..50 {
            assert_eq!(bands.sort(&scatter(&mut random, 200), &[20, 120]), 0);
            let shown = numbered(&bands);
            assert_eq!(shown.len(), 200);
            let layer = |sprite: &Entry| u8::from(sprite.look > 20) + u8::from(sprite.look > 120);
            for (front, front_number) in &shown {
                let meets = |other: &Entry| front.y.abs_diff(other.y) < 16;
                let mut behind =
                    shown.iter().filter(|(it, _)| layer(it) > layer(front) && meets(it));
                assert!(behind.all(|(_, number)| number > front_number));
            }
        }
    }

    #[test]
    fn layers_never_cost_a_sprite() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut bands = Bands::new(256);
        for _ in 0..50 {
            let sprites = scatter(&mut random, 512);
            let left_out = bands.sort(&sprites, &[]);
            assert_eq!(bands.sort(&sprites, &[100, 200, 300, 400]), left_out);
            assert_eq!(numbered(&bands).len(), 512 - usize::from(left_out));
        }
    }
}
