//! The IOCS's calls. Each argument is named after its register, and the description lists them in
//! order. Each returns d0.
//!
//! For `_B_SUPER` there is [`supervisor`](crate::sys::supervisor). `_SP_REGGT` and `_BGSCRLGT`, whose
//! results are in other registers, need `asm!`.

crate::iocs_calls! {
    /// Waits for a key, and takes it.
    pub fn b_keyinp() -> i32 = 0x00;
    /// The next key with bit 16 set, or 0.
    pub fn b_keysns() -> i32 = 0x01;
    /// The shift keys and the LEDs.
    pub fn b_sftsns() -> i32 = 0x02;
    /// Forgets held and typed keys, and sets the LEDs. Takes leds.
    pub fn key_init(d1: i32) -> i32 = 0x03;
    /// The held keys of a group of eight scan codes. Takes group.
    pub fn bitsns(d1: i32) -> i32 = 0x04;
    /// Acts as if the keyboard had sent a code. Takes code.
    pub fn skeyset(d1: i32) -> i32 = 0x05;
    /// Sets all the LEDs, and with them the lock keys' states. Takes leds.
    pub fn ledctrl(d1: i32) -> i32 = 0x06;
    /// Sends the LEDs' state to the keyboard.
    pub fn ledset() -> i32 = 0x07;
    /// Sets the delay before a key repeats. Takes delay.
    pub fn keydly(d1: i32) -> i32 = 0x08;
    /// Sets the interval between repeats. Takes interval.
    pub fn keyrep(d1: i32) -> i32 = 0x09;
    /// Sends a code to the television. Takes code.
    pub fn tvctrl(d1: i32) -> i32 = 0x0C;
    /// Switches one lock key. Takes led, on.
    pub fn ledmod(d1: i32, d2: i32) -> i32 = 0x0D;
    /// Records who uses the graphics or the text screen, and gives the old state. Takes screen,
    /// user.
    pub fn tgusemd(d1: i32, d2: i32) -> i32 = 0x0E;
    /// Defines a user character. Takes size and code, rows.
    pub fn defchr(d1: i32, a1: *const u8) -> i32 = 0x0F;
    /// Sets the screen mode. Takes mode.
    pub fn crtmod(d1: i32) -> i32 = 0x10;
    /// Sets the contrast, and gives the old one. Takes level.
    pub fn contrast(d1: i32) -> i32 = 0x11;
    /// Turns hue, saturation and value into a colour. Takes hsv.
    pub fn hsvtorgb(d1: i32) -> i32 = 0x12;
    /// Sets a text colour. Takes index, colour.
    pub fn tpalet(d1: i32, d2: i32) -> i32 = 0x13;
    /// Sets one entry of the text palette. Takes index, colour.
    pub fn tpalet2(d1: i32, d2: i32) -> i32 = 0x14;
    /// Chooses the plane for patterns. Takes planes.
    pub fn tcolor(d1: i32) -> i32 = 0x15;
    /// The address of a glyph. Takes code, size.
    pub fn fntadr(d1: i32, d2: i32) -> i32 = 0x16;
    /// Copies rows of bytes out of video memory. Takes bytes, rows, gap, buffer, vram.
    pub fn vramget(d1: i32, d2: i32, d3: i32, a1: *mut u8, a2: *const u8) -> i32 = 0x17;
    /// Copies rows of bytes into video memory. Takes bytes, rows, gap, buffer, vram.
    pub fn vramput(d1: i32, d2: i32, d3: i32, a1: *const u8, a2: *mut u8) -> i32 = 0x18;
    /// Copies a glyph out as a pattern. Takes size and code, pattern.
    pub fn fntget(d1: i32, a1: *mut u8) -> i32 = 0x19;
    /// Reads a pattern. Takes x, y, pattern.
    pub fn textget(d1: i32, d2: i32, a1: *mut u8) -> i32 = 0x1A;
    /// Writes a pattern. Takes x, y, pattern.
    pub fn textput(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x1B;
    /// Writes the part of a pattern that is inside a rectangle. Takes x, y, pattern, clip.
    pub fn clipput(d1: i32, d2: i32, a1: *const u8, a2: *const u8) -> i32 = 0x1C;
    /// Scrolls a 4-bit graphics page or the text screen, and gives the old position. Takes screen,
    /// x, y.
    pub fn scroll(d1: i32, d2: i32, d3: i32) -> i32 = 0x1D;
    /// Resumes the cursor.
    pub fn b_curon() -> i32 = 0x1E;
    /// Suspends the cursor.
    pub fn b_curoff() -> i32 = 0x1F;
    /// Prints a byte, or a whole two-byte character. Takes code.
    pub fn b_putc(d1: i32) -> i32 = 0x20;
    /// Prints a string. Takes text.
    pub fn b_print(a1: *const u8) -> i32 = 0x21;
    /// Sets the attribute, and gives the old one. Takes attribute.
    pub fn b_color(d1: i32) -> i32 = 0x22;
    /// Moves the cursor, and gives its old position. Takes column, row.
    pub fn b_locate(d1: i32, d2: i32) -> i32 = 0x23;
    /// Moves down a row, scrolling.
    pub fn b_down_s() -> i32 = 0x24;
    /// Moves up a row, scrolling.
    pub fn b_up_s() -> i32 = 0x25;
    /// Moves up, if there is room. Takes count.
    pub fn b_up(d1: i32) -> i32 = 0x26;
    /// Moves down. Takes count.
    pub fn b_down(d1: i32) -> i32 = 0x27;
    /// Moves right. Takes count.
    pub fn b_right(d1: i32) -> i32 = 0x28;
    /// Moves left. Takes count.
    pub fn b_left(d1: i32) -> i32 = 0x29;
    /// Erases all or part of the console. Takes extent.
    pub fn b_clr_st(d1: i32) -> i32 = 0x2A;
    /// Erases all or part of the line. Takes extent.
    pub fn b_era_st(d1: i32) -> i32 = 0x2B;
    /// Inserts lines. Takes count.
    pub fn b_ins(d1: i32) -> i32 = 0x2C;
    /// Deletes lines. Takes count.
    pub fn b_del(d1: i32) -> i32 = 0x2D;
    /// Places and sizes the console. Takes origin, size.
    pub fn b_consol(d1: i32, d2: i32) -> i32 = 0x2E;
    /// Writes a field of text anywhere on the text screen. Takes attribute, column, row, last,
    /// text.
    pub fn b_putmes(d1: i32, d2: i32, d3: i32, d4: i32, a1: *const u8) -> i32 = 0x2F;
    /// Sets up the serial port, and gives the old setting. Takes setting.
    pub fn set232c(d1: i32) -> i32 = 0x30;
    /// How many bytes the serial port has received.
    pub fn lof232c() -> i32 = 0x31;
    /// Waits for a byte from the serial port.
    pub fn inp232c() -> i32 = 0x32;
    /// The next byte from the serial port with bit 16 set, or 0.
    pub fn isns232c() -> i32 = 0x33;
    /// Whether the serial port can be written.
    pub fn osns232c() -> i32 = 0x34;
    /// Sends a byte to the serial port. Takes byte.
    pub fn out232c(d1: i32) -> i32 = 0x35;
    /// Reads a joystick. Takes port.
    pub fn joyget(d1: i32) -> i32 = 0x3B;
    /// Resets the printer. Takes page.
    pub fn init_prn(d1: i32) -> i32 = 0x3C;
    /// Whether the printer is ready.
    pub fn snsprn() -> i32 = 0x3D;
    /// Sends a byte to the printer. Takes byte.
    pub fn outlpt(d1: i32) -> i32 = 0x3E;
    /// Prints a character. Takes code.
    pub fn outprn(d1: i32) -> i32 = 0x3F;
    /// Seeks. Takes drive, place.
    pub fn b_seek(d1: i32, d2: i32) -> i32 = 0x40;
    /// Compares sectors. Takes drive, place, length, data.
    pub fn b_verify(d1: i32, d2: i32, d3: i32, a1: *const u8) -> i32 = 0x41;
    /// The state of a drive. Takes drive.
    pub fn b_drvsns(d1: i32) -> i32 = 0x44;
    /// Writes sectors. Takes drive, place, length, data.
    pub fn b_write(d1: i32, d2: i32, d3: i32, a1: *const u8) -> i32 = 0x45;
    /// Reads sectors. Takes drive, place, length, buffer.
    pub fn b_read(d1: i32, d2: i32, d3: i32, a1: *mut u8) -> i32 = 0x46;
    /// Goes to track 0. Takes drive.
    pub fn b_recali(d1: i32) -> i32 = 0x47;
    /// Formats a track. Takes drive, place, length, ids.
    pub fn b_format(d1: i32, d2: i32, d3: i32, a1: *const u8) -> i32 = 0x4D;
    /// Reads or sets the state of a floppy drive. Takes drive, action.
    pub fn b_drvchk(d1: i32, d2: i32) -> i32 = 0x4E;
    /// Ejects a disk. Takes drive.
    pub fn b_eject(d1: i32) -> i32 = 0x4F;
    /// Turns a binary date into BCD. Takes date.
    pub fn datebcd(d1: i32) -> i32 = 0x50;
    /// Sets the date from BCD. Takes date.
    pub fn dateset(d1: i32) -> i32 = 0x51;
    /// Turns a binary time into BCD. Takes time.
    pub fn timebcd(d1: i32) -> i32 = 0x52;
    /// Sets the time from BCD. Takes time.
    pub fn timeset(d1: i32) -> i32 = 0x53;
    /// The date in BCD.
    pub fn dateget() -> i32 = 0x54;
    /// Turns a BCD date into binary. Takes date.
    pub fn datebin(d1: i32) -> i32 = 0x55;
    /// The time in BCD.
    pub fn timeget() -> i32 = 0x56;
    /// Turns a BCD time into binary. Takes time.
    pub fn timebin(d1: i32) -> i32 = 0x57;
    /// Reads a date from text. Takes text.
    pub fn datecnv(a1: *const u8) -> i32 = 0x58;
    /// Reads a time from text. Takes text.
    pub fn timecnv(a1: *const u8) -> i32 = 0x59;
    /// Writes a binary date as text. Takes date, buffer.
    pub fn dateasc(d1: i32, a1: *mut u8) -> i32 = 0x5A;
    /// Writes a binary time as text. Takes time, buffer.
    pub fn timeasc(d1: i32, a1: *mut u8) -> i32 = 0x5B;
    /// Writes a weekday's kanji. Takes weekday, buffer.
    pub fn dayasc(d1: i32, a1: *mut u8) -> i32 = 0x5C;
    /// Allows or forbids the alarm. Takes mode.
    pub fn alarmmod(d1: i32) -> i32 = 0x5D;
    /// Sets the alarm. Takes time, minutes, action.
    pub fn alarmset(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x5E;
    /// Plays ADPCM data. Takes mode, length, data.
    pub fn adpcmout(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x60;
    /// Records ADPCM data. Takes mode, length, buffer.
    pub fn adpcminp(d1: i32, d2: i32, a1: *mut u8) -> i32 = 0x61;
    /// Plays an array of blocks. Takes mode, count, array.
    pub fn adpcmaot(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x62;
    /// Records into an array of blocks. Takes mode, count, array.
    pub fn adpcmain(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x63;
    /// Plays a linked list of blocks. Takes mode, list.
    pub fn adpcmlot(d1: i32, a1: *const u8) -> i32 = 0x64;
    /// Records into a linked list of blocks. Takes mode, list.
    pub fn adpcmlin(d1: i32, a1: *const u8) -> i32 = 0x65;
    /// What the ADPCM chip is doing, or 0.
    pub fn adpcmsns() -> i32 = 0x66;
    /// Stops (0), pauses (1) or resumes (2) the ADPCM chip. Takes action.
    pub fn adpcmmod(d1: i32) -> i32 = 0x67;
    /// Writes a register of the FM chip. Takes register, value.
    pub fn opmset(d1: i32, d2: i32) -> i32 = 0x68;
    /// The FM chip's status.
    pub fn opmsns() -> i32 = 0x69;
    /// Hooks the FM chip's timers. Takes handler.
    pub fn opmintst(a1: *const u8) -> i32 = 0x6A;
    /// Hooks timer D. Takes prescaler and count, handler.
    pub fn timerdst(d1: i32, a1: *const u8) -> i32 = 0x6B;
    /// Hooks the start of vertical blanking or of display, every so many frames. Takes edge and
    /// frames, handler.
    pub fn vdispst(d1: i32, a1: *const u8) -> i32 = 0x6C;
    /// Hooks a raster. Takes raster, handler.
    pub fn crtcras(d1: i32, a1: *const u8) -> i32 = 0x6D;
    /// Hooks horizontal sync. Takes handler.
    pub fn hsyncst(a1: *const u8) -> i32 = 0x6E;
    /// Hooks the printer. Takes handler.
    pub fn prnintst(a1: *const u8) -> i32 = 0x6F;
    /// Hides the pointer, homes it, and resets its limits and shapes.
    pub fn ms_init() -> i32 = 0x70;
    /// Shows the pointer.
    pub fn ms_curon() -> i32 = 0x71;
    /// Hides the pointer.
    pub fn ms_curof() -> i32 = 0x72;
    /// -1 in d0.w if the pointer is shown.
    pub fn ms_stat() -> i32 = 0x73;
    /// The motion since the last call, and the buttons.
    pub fn ms_getdt() -> i32 = 0x74;
    /// The pointer's position.
    pub fn ms_curgt() -> i32 = 0x75;
    /// Moves the pointer. Takes position.
    pub fn ms_curst(d1: i32) -> i32 = 0x76;
    /// Confines the pointer. Takes top left, bottom right.
    pub fn ms_limit(d1: i32, d2: i32) -> i32 = 0x77;
    /// Waits for a button's release. Takes button, limit.
    pub fn ms_offtm(d1: i32, d2: i32) -> i32 = 0x78;
    /// Waits for a button's press, likewise. Takes button, limit.
    pub fn ms_ontm(d1: i32, d2: i32) -> i32 = 0x79;
    /// Defines one of the pointer's sixteen shapes. Takes number, shape.
    pub fn ms_patst(d1: i32, a1: *const u8) -> i32 = 0x7A;
    /// Chooses a shape. Takes number.
    pub fn ms_sel(d1: i32) -> i32 = 0x7B;
    /// Chooses up to six shapes to show in turn. Takes numbers.
    pub fn ms_sel2(a1: *const u8) -> i32 = 0x7C;
    /// Hides or shows the soft keyboard. Takes mode, position.
    pub fn skey_mod(d1: i32, d2: i32) -> i32 = 0x7D;
    /// Hundredths of a second since the start, and then the days.
    pub fn ontime() -> u64 = 0x7F;
    /// Sets a vector, and gives the old address. Takes vector, handler.
    pub fn b_intvcs(d1: i32, a1: *const u8) -> i32 = 0x80;
    /// Reads a byte, and advances a1. Takes address.
    pub fn b_bpeek(a1: *const u8) -> i32 = 0x82;
    /// Reads a word, and advances a1. Takes address.
    pub fn b_wpeek(a1: *const u8) -> i32 = 0x83;
    /// Reads a long, and advances a1. Takes address.
    pub fn b_lpeek(a1: *const u8) -> i32 = 0x84;
    /// Copies from a1 to a2. Takes last, source, destination.
    pub fn b_memstr(d1: i32, a1: *const u8, a2: *mut u8) -> i32 = 0x85;
    /// Writes a byte, and advances a1. Takes value, address.
    pub fn b_bpoke(d1: i32, a1: *mut u8) -> i32 = 0x86;
    /// Writes a word, and advances a1. Takes value, address.
    pub fn b_wpoke(d1: i32, a1: *mut u8) -> i32 = 0x87;
    /// Writes a long, and advances a1. Takes value, address.
    pub fn b_lpoke(d1: i32, a1: *mut u8) -> i32 = 0x88;
    /// Copies from a2 to a1. Takes last, destination, source.
    pub fn b_memset(d1: i32, a1: *mut u8, a2: *const u8) -> i32 = 0x89;
    /// Copies between a1 and a2, each of which may stay, rise or fall. Takes mode, length, first,
    /// second.
    pub fn dmamove(d1: i32, d2: i32, a1: *mut u8, a2: *mut u8) -> i32 = 0x8A;
    /// The same for an array of blocks at a1. Takes mode, count, array, second.
    pub fn dmamov_a(d1: i32, d2: i32, a1: *const u8, a2: *mut u8) -> i32 = 0x8B;
    /// The same for a linked list of blocks at a1. Takes mode, list, second.
    pub fn dmamov_l(d1: i32, a1: *const u8, a2: *mut u8) -> i32 = 0x8C;
    /// The DMA transfer that is under way, or 0.
    pub fn dmamode() -> i32 = 0x8D;
    /// Where the machine started from.
    pub fn bootinf() -> i32 = 0x8E;
    /// The ROM's version.
    pub fn romver() -> i32 = 0x8F;
    /// Clears the graphics screen, loads its default palette and shows it.
    pub fn g_clr_on() -> i32 = 0x90;
    /// Sets the graphics memory mode, and gives the old one. Takes mode.
    pub fn g_mod(d1: i32) -> i32 = 0x91;
    /// Sets the video controller's priorities, and gives the old ones. Takes value.
    pub fn priority(d1: i32) -> i32 = 0x92;
    /// Sets which layers are shown, and gives the old setting. Takes value.
    pub fn crtmod2(d1: i32) -> i32 = 0x93;
    /// Sets an entry of the graphics palette. Takes index, colour.
    pub fn gpalet(d1: i32, d2: i32) -> i32 = 0x94;
    /// Sets the colour in which patterns are drawn. Takes colour.
    pub fn pencolor(d1: i32) -> i32 = 0x95;
    /// Chooses the page to draw on, with no check. Takes page.
    pub fn set_page(d1: i32) -> i32 = 0x96;
    /// Copies a rectangle to an image: width, height, the mode's highest colour, and pixels. Takes
    /// x, y, image.
    pub fn gget(d1: i32, d2: i32, a1: *mut u8) -> i32 = 0x97;
    /// Draws an image, leaving out one colour. Takes x, y, transparent, image.
    pub fn mask_gput(d1: i32, d2: i32, d3: i32, a1: *const u8) -> i32 = 0x98;
    /// Draws an image. Takes x, y, image.
    pub fn gput(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x99;
    /// Draws the set bits of a pattern. Takes x, y, pattern.
    pub fn gptrn(d1: i32, d2: i32, a1: *const u8) -> i32 = 0x9A;
    /// Draws a pattern on a background colour. Takes x, y, background, pattern.
    pub fn bk_gptrn(d1: i32, d2: i32, d3: i32, a1: *const u8) -> i32 = 0x9B;
    /// Draws the set bits of a pattern, enlarged. Takes x, y, across, down, pattern.
    pub fn x_gptrn(d1: i32, d2: i32, d3: i32, d4: i32, a1: *const u8) -> i32 = 0x9C;
    /// Turns a Shift-JIS code into JIS. Takes code.
    pub fn sftjis(d1: i32) -> i32 = 0xA0;
    /// Turns a JIS code into Shift-JIS. Takes code.
    pub fn jissft(d1: i32) -> i32 = 0xA1;
    /// The CPU's type and clock, and control of its cache. Takes mode, value.
    pub fn sys_stat(d1: i32, d2: i32) -> i32 = 0xAC;
    /// Sets the cursor's look, or how the console scrolls. Takes mode, value.
    pub fn b_conmod(d1: i32, d2: i32) -> i32 = 0xAD;
    /// Allows and shows the cursor.
    pub fn os_curon() -> i32 = 0xAE;
    /// Hides and forbids the cursor.
    pub fn os_curof() -> i32 = 0xAF;
    /// Chooses between drawing and inverting, and gives the old choice. Takes mode.
    pub fn drawmode(d1: i32) -> i32 = 0xB0;
    /// Chooses the page to draw on. Takes page.
    pub fn apage(d1: i32) -> i32 = 0xB1;
    /// Chooses the pages to show. Takes pages.
    pub fn vpage(d1: i32) -> i32 = 0xB2;
    /// Scrolls pages. Takes pages, x, y.
    pub fn home(d1: i32, d2: i32, d3: i32) -> i32 = 0xB3;
    /// Sets the window that drawing is clipped to. Takes left, top, right, bottom.
    pub fn window(d1: i32, d2: i32, d3: i32, d4: i32) -> i32 = 0xB4;
    /// Clears the window.
    pub fn wipe() -> i32 = 0xB5;
    /// Sets a pixel. Takes block.
    pub fn pset(a1: *const u8) -> i32 = 0xB6;
    /// Reads a pixel into the block. Takes block.
    pub fn point(a1: *mut u8) -> i32 = 0xB7;
    /// Draws a line. Takes block.
    pub fn line(a1: *const u8) -> i32 = 0xB8;
    /// Outlines a rectangle. Takes block.
    pub fn box_(a1: *const u8) -> i32 = 0xB9;
    /// Fills a rectangle. Takes block.
    pub fn fill(a1: *const u8) -> i32 = 0xBA;
    /// Draws a circle, an ellipse, an arc or a sector. Takes block.
    pub fn circle(a1: *const u8) -> i32 = 0xBB;
    /// Fills an area of one colour. Takes block.
    pub fn paint(a1: *const u8) -> i32 = 0xBC;
    /// Draws text, scaled and turned. Takes block.
    pub fn symbol(a1: *const u8) -> i32 = 0xBD;
    /// Copies a rectangle to memory. Takes block.
    pub fn getgrm(a1: *const u8) -> i32 = 0xBE;
    /// Copies a rectangle from memory. Takes block.
    pub fn putgrm(a1: *const u8) -> i32 = 0xBF;
    /// Clears sprites, patterns and BG, and loads the default palettes.
    pub fn sp_init() -> i32 = 0xC0;
    /// Shows the sprite layer.
    pub fn sp_on() -> i32 = 0xC1;
    /// Hides the sprite layer.
    pub fn sp_off() -> i32 = 0xC2;
    /// Clears a 16x16 pattern. Takes pattern.
    pub fn sp_cgclr(d1: i32) -> i32 = 0xC3;
    /// Defines an 8x8 or a 16x16 pattern. Takes pattern, large, data.
    pub fn sp_defcg(d1: i32, d2: i32, a1: *const u8) -> i32 = 0xC4;
    /// Reads a pattern. Takes pattern, large, data.
    pub fn sp_gtpcg(d1: i32, d2: i32, a1: *mut u8) -> i32 = 0xC5;
    /// Sets a sprite. Takes sprite, x, y, attribute, priority.
    pub fn sp_regst(d1: i32, d2: i32, d3: i32, d4: i32, d5: i32) -> i32 = 0xC6;
    /// Scrolls a BG plane. Takes plane, x, y.
    pub fn bgscrlst(d1: i32, d2: i32, d3: i32) -> i32 = 0xC8;
    /// Gives a BG plane its map, and shows or hides it. Takes plane, map, shown.
    pub fn bgctrlst(d1: i32, d2: i32, d3: i32) -> i32 = 0xCA;
    /// A BG plane's map, and whether it is shown. Takes plane.
    pub fn bgctrlgt(d1: i32) -> i32 = 0xCB;
    /// Fills a map. Takes map, entry.
    pub fn bgtextcl(d1: i32, d2: i32) -> i32 = 0xCC;
    /// Sets an entry of a map. Takes map, x, y, entry.
    pub fn bgtextst(d1: i32, d2: i32, d3: i32, d4: i32) -> i32 = 0xCD;
    /// Reads an entry of a map. Takes map, x, y.
    pub fn bgtextgt(d1: i32, d2: i32, d3: i32) -> i32 = 0xCE;
    /// Sets a colour of a sprite palette, and gives the old one. Takes index, block, colour.
    pub fn spalet(d1: i32, d2: i32, d3: i32) -> i32 = 0xCF;
    /// Draws a horizontal line. Takes block.
    pub fn txxline(a1: *const u8) -> i32 = 0xD3;
    /// Draws a vertical line. Takes block.
    pub fn txyline(a1: *const u8) -> i32 = 0xD4;
    /// Draws any line. Takes block.
    pub fn txline(a1: *const u8) -> i32 = 0xD5;
    /// Outlines a rectangle. Takes block.
    pub fn txbox(a1: *const u8) -> i32 = 0xD6;
    /// Fills a rectangle with a pattern of two rows. Takes block.
    pub fn txfill(a1: *const u8) -> i32 = 0xD7;
    /// Inverts a rectangle. Takes block.
    pub fn txrev(a1: *const u8) -> i32 = 0xD8;
    /// Copies blocks of four lines. Takes blocks, count, direction and planes.
    pub fn txrascpy(d1: i32, d2: i32, d3: i32) -> i32 = 0xDF;
}
