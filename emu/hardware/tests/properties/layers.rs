//! The line renderer against the plainest possible account of one pixel, on random scenes.

use fastrand::Rng;

use crate::Bench;

const SIDE: u32 = 256;

/// A scene in a 256x256 mode. What the guest cannot read back is kept beside it.
struct Scene {
    bench: Bench,
    /// R10 to R19.
    scroll: [u32; 10],
}

impl Scene {
    fn random(random: &mut Rng) -> Self {
        let mut bench = Bench::new();
        // What the renderer keeps beside the scene must follow the writes, or be made from them.
        bench.hardware.set_rendering(random.bool());
        // Half of all nibbles are 0, so that every layer has holes.
        let mut sparse = || {
            (0..4).map(|nibble| (random.u16(..16) * random.u16(..2)) << (nibble * 4)).sum::<u16>()
        };
        bench.hardware.graphics_vram(bench.now).fill_with(&mut sparse);
        bench.hardware.text_vram(bench.now).fill_with(|| (sparse() & sparse()) as u8);
        // Some stretches are blank, in some of the pages.
        for run in bench.hardware.graphics_vram(bench.now).chunks_mut(700).step_by(2) {
            let kept = sparse();
            for word in run {
                *word &= kept;
            }
        }
        bench
            .hardware
            .text_vram(bench.now)
            .chunks_mut(64)
            .step_by(2)
            .for_each(|run| run[9..].fill(0));
        let mut writes = vec![(0xE8_0000, 45), (0xE8_0004, 6), (0xE8_0006, 38), (0xE8_0028, 0x310)];
        writes.extend((0xEB_8000..0xEC_0000).step_by(2).map(|address| (address, sparse())));
        writes.extend((0xE8_2000..0xE8_2400).step_by(2).map(|address| (address, sparse())));
        writes.extend((0..512).map(|word| {
            (0xEB_0000 + 2 * word, random.u16(..) & if word % 4 < 2 { 0xFF } else { !0 })
        }));
        let mut scroll =
            std::array::from_fn(|n| random.u32(..if n == 0 { 1024 - SIDE } else { 1024 }));
        // Programs mostly keep the pages in their order, and scroll them together.
        let is_usual = random.bool();
        for n in (4..10).filter(|_| is_usual) {
            scroll[n] = scroll[n - 2];
        }
        writes.extend((0..).zip(scroll).map(|(n, value)| (0xE8_0014 + 2 * n, value as u16)));
        writes.extend((0..4).map(|n| (0xEB_0800 + 2 * n, random.u16(..))));
        writes.extend([
            (0xEB_0808, 0x200 | random.u16(..) & 0x1B),
            (0xEB_080C, 10),
            (0xEB_080E, 40),
            (0xEB_0810, 0x10 | random.u16(..2)),
            (0xE8_2400, random.choice([0, 1, 3, 4]).unwrap()),
            (0xE8_2500, if is_usual { random.u16(..) << 8 | 0xE4 } else { random.u16(..) }),
            (0xE8_2600, random.u16(..0x80) | random.u16(..0x80)),
        ]);
        if random.u8(..4) == 0 {
            let identity = |word: u16| (word & !1) << 8 | word | 1;
            writes.extend((0..256).map(|word| (0xE8_2000 + 2 * u32::from(word), identity(word))));
        }
        for (address, value) in writes {
            bench.write(address, value).unwrap();
        }
        Self { bench, scroll }
    }

    fn word(&mut self, address: u32) -> u32 {
        self.bench.read(address).unwrap().into()
    }

    fn byte(&mut self, address: u32) -> u32 {
        self.word(address & !1) >> (8 - address % 2 * 8) & 0xFF
    }

    fn text(&mut self, x: u32, y: u32) -> u32 {
        let (x, y) = (x + self.scroll[0], (y + self.scroll[1]) % 1024);
        let bit = |plane: u32| {
            (self.byte(0xE0_0000 + plane * 0x2_0000 + y * 128 + x / 8) >> (7 - x % 8) & 1) << plane
        };
        (0..4).map(bit).sum()
    }

    fn pattern(&mut self, attributes: u32, side: u32, x: u32, y: u32) -> u32 {
        let x = if attributes & 0x4000 == 0 { x } else { side - 1 - x };
        let y = if attributes & 0x8000 == 0 { y } else { side - 1 - y };
        let tile = (attributes & 0xFF) * (side * side / 64) + x / 8 * 2 + y / 8;
        let pair = self.byte(0xEB_8000 + tile * 32 + y % 8 * 4 + x % 8 / 2);
        attributes >> 4 & 0xF0 | pair >> (4 - x % 2 * 4) & 0x0F
    }

    fn background(&mut self, plane: u32, x: u32, y: u32) -> u32 {
        let control = self.word(0xEB_0808) >> (3 * plane);
        let side = 8 << (self.word(0xEB_0810) & 1);
        if control & 1 == 0 || plane == 1 && side == 16 {
            return 0;
        }
        let (x, y) = (x + self.word(0xEB_0800 + 4 * plane), y + self.word(0xEB_0802 + 4 * plane));
        let entry =
            self.word(0xEB_C000 + (control & 2) * 0x1000 + y / side % 64 * 128 + x / side % 64 * 2);
        self.pattern(entry, side, x % side, y % side)
    }

    fn sprite_layer(&mut self, x: u32, y: u32) -> u32 {
        let table: Vec<_> =
            (0..128).map(|n| [0, 2, 4, 6].map(|at| self.word(0xEB_0000 + 8 * n + at))).collect();
        let on_line = table
            .iter()
            .filter(|[_, top, _, priority]| (y + 16).wrapping_sub(*top) < 16 && priority & 3 != 0);
        let mut front_to_back = Vec::new();
        for rank in [3, 2, 1] {
            for &[left, top, attributes, priority] in on_line.clone().take(32) {
                if priority & 3 == rank && (x + 16).wrapping_sub(left) < 16 {
                    front_to_back.push(self.pattern(attributes, 16, x + 16 - left, y + 16 - top));
                }
            }
            if rank > 1 {
                front_to_back.push(self.background(3 - rank, x, y));
            }
        }
        let blocks = [self.background(1, x, y), self.background(0, x, y)];
        let opaque = front_to_back.into_iter().find(|index| index % 16 != 0);
        opaque.or(blocks.into_iter().find(|&index| index != 0)).unwrap_or(0)
    }

    fn graphics(&mut self, x: u32, y: u32) -> u32 {
        let [mode, pages, shown] =
            [0xE8_2400, 0xE8_2500, 0xE8_2600].map(|address| self.word(address));
        if shown & if mode == 4 { 0x10 } else { 0x0F } == 0 {
            return 0;
        }
        let scroll = self.scroll;
        let mut nibble = |page: u32, x: u32, y: u32| {
            self.word(0xC0_0000 + y % 512 * 1024 + x % 512 * 2) >> (4 * page) & 15
        };
        let page_in = |slot: u32| pages >> (2 * slot) & 3;
        let slots = [0, 1, 2, 3].map(|slot| {
            let at = 2 + 2 * page_in(slot) as usize;
            nibble(page_in(slot), x + scroll[at], y + scroll[at + 1]) * (shown >> slot & 1)
        });
        let (x, y) = ((x + scroll[2]) % 1024, (y + scroll[3]) % 1024);
        let [low, high] = [slots[1] << 4 | slots[0], slots[3] << 4 | slots[2]];
        let indices = match mode {
            0 => slots.to_vec(),
            1 => vec![low, high],
            4 => vec![nibble(page_in(y / 512 * 2 + x / 512), x, y)],
            _ => {
                let at = |byte: u32| 0xE8_2000 + (byte & 0xFE) * 2 + (byte & 1);
                return self.byte(at(high) + 2) << 8 | self.byte(at(low));
            }
        };
        self.word(0xE8_2000 + 2 * indices.into_iter().find(|&index| index != 0).unwrap_or(0))
    }

    fn colour(&mut self, x: u32, y: u32) -> u32 {
        let (ranks, shown) = (self.word(0xE8_2500) >> 8, self.word(0xE8_2600));
        let overlaid = ranks & 3 != 3;
        let sprite = if overlaid && shown & 0x40 != 0 { self.sprite_layer(x, y) } else { 0 };
        let text = if overlaid && shown & 0x20 != 0 { self.text(x, y) } else { 0 };
        let layers = if ranks >> 4 & 3 < ranks >> 2 & 3 { [sprite, text] } else { [text, sprite] };
        let opaque = layers.iter().position(|index| index % 16 != 0);
        let kept = opaque.or(layers.iter().position(|&index| index != 0)).unwrap_or(1);
        let mut colours = [self.word(0xE8_2200 + 2 * layers[kept]), self.graphics(x, y)];
        if ranks & 3 <= kept as u32 || !overlaid {
            colours.reverse();
        }
        colours.into_iter().find(|&colour| colour != 0).unwrap_or(0)
    }
}

#[test]
fn every_pixel_is_what_the_layers_say() {
    for seed in 0..80 {
        let mut random = Rng::with_seed(seed);
        let mut scene = Scene::random(&mut random);
        scene.bench.hardware.set_rendering(true);
        scene.bench.hardware.redraw();
        let frame = scene.bench.hardware.frame().clone();
        assert_eq!((frame.width, frame.height), (256, 256));
        for _ in 0..500 {
            // The edges come up more often than chance would bring them.
            let [x, y] = [(); 2].map(|()| random.u32(..SIDE + 40).saturating_sub(20).min(SIDE - 1));
            let colour = scene.colour(x, y);
            let level = |shift: u32| (colour >> shift & 0x3E | colour & 1) * 0b100_0001 / 16;
            let expected = level(5) << 16 | level(10) << 8 | level(0);
            assert_eq!(
                frame.pixels[(y * SIDE + x) as usize],
                expected,
                "seed {seed} at ({x}, {y})"
            );
        }
    }
}
