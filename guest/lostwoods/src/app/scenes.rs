//! The two still pictures.

use arcade::color::{BROWN, CYAN, GREEN, NAVY, PINE, PINK, SLATE, WHITE, YELLOW};
use arcade::{Canvas, Paint, Point, Rectangle, Size, TITLE_ART_AREA};
use lostwoods::Direction;

use crate::art;
use crate::forest::AREA;

/// Replaces the forest with the open country beyond it.
pub(crate) fn draw_meadow(canvas: &mut Canvas) {
    let at = |x, y| AREA.top_left + Point::new(x, y);
    let band = |top, height| Rectangle::new(at(0, top), Size::new(AREA.size.width, height));
    canvas.fill(band(0, 150), CYAN);
    canvas.disc(at(390, 60), 36, YELLOW);
    for (x, y, width) in [(40, 40, 110), (70, 26, 56), (210, 76, 90)] {
        canvas.rounded(Rectangle::new(at(x, y), Size::new(width, 26)), 13, WHITE);
    }
    canvas.polygon(&[at(0, 149), at(0, 126), at(110, 100), at(260, 149)], PINE);
    canvas.fill(band(150, AREA.size.height - 150), GREEN);
    canvas.polygon(&[at(232, 150), at(248, 150), at(330, 415), at(150, 415)], BROWN);
    for (x, y, petals) in [(30, 170, WHITE), (120, 200, PINK), (310, 166, PINK), (400, 196, WHITE)]
    {
        canvas.stamp(art::FLOWERS.tinted(petals), at(x, y), 3);
    }
    canvas.stamp(art::walker(Direction::South)[0], at(208, 170), 4);
}

/// The picture on the title screen.
pub(crate) fn draw_title(canvas: &mut Canvas) {
    let area = TITLE_ART_AREA;
    let at = |x, y| area.top_left + Point::new(x, y);
    let band = |top, height| Rectangle::new(at(0, top), Size::new(area.size.width, height));
    canvas.fill(band(0, 130), NAVY);
    for (x, y) in [(20, 18), (84, 44), (150, 12), (196, 52), (262, 24), (410, 14), (300, 60)] {
        canvas.fill(Rectangle::new(at(x, y), Size::new_equal(2)), WHITE);
    }
    canvas.disc(at(350, 40), 22, YELLOW);
    canvas.disc(at(361, 34), 19, NAVY);
    canvas.fill(band(130, area.size.height - 130), PINE);
    canvas.polygon(&[at(208, 130), at(224, 130), at(290, 271), at(142, 271)], BROWN);
    for (x, y, scale) in [(96, 78, 4), (150, 90, 3), (232, 90, 3), (276, 78, 4)] {
        canvas.stamp(art::FIR, at(x, y), scale);
    }
    canvas.stamp(art::OAK, at(0, 84), 7);
    canvas.stamp(art::FIR, at(320, 84), 7);
    canvas.stamp(art::SIGN, at(284, 190), 4);
    canvas.stamp(art::TOADSTOOL, at(70, 210), 3);
    canvas.stamp(art::walker(Direction::North)[0], at(176, 176), 5);
    canvas.outline(area, 2, SLATE);
}
