//! Human68k's DOS calls. Each returns d0, which is negative for an error: see
//! [`Error::check`](crate::io::Error::check).
//!
//! The calls from $50 have their numbers of version 2, which version 3 still takes. For `_SUPER`
//! there is [`supervisor`](crate::sys::supervisor).

crate::dos_calls! {
    /// Ends the process with code 0.
    pub fn exit() -> ! = 0x00;
    /// Waits for a byte of standard input, and echoes it.
    pub fn getchar() -> i32 = 0x01;
    /// Writes a byte to standard output.
    pub fn putchar(byte: u16) -> i32 = 0x02;
    /// Reads a byte from the serial port.
    pub fn cominp() -> i32 = 0x03;
    /// Writes a byte to the serial port.
    pub fn comout(byte: u16) -> i32 = 0x04;
    /// Writes a byte to the printer.
    pub fn prnout(byte: u16) -> i32 = 0x05;
    /// With $FF takes a byte if there is one, with $FE looks at it, or else writes `code`.
    pub fn inpout(code: u16) -> i32 = 0x06;
    /// Waits for a byte of standard input, and ignores Ctrl-C.
    pub fn inkey() -> i32 = 0x07;
    /// Waits for a byte of standard input.
    pub fn getc() -> i32 = 0x08;
    /// Writes a string to standard output.
    pub fn print(text: *const u8) -> i32 = 0x09;
    /// Reads an edited line.
    pub fn gets(buffer: *mut u8) -> i32 = 0x0A;
    /// Whether standard input has a byte.
    pub fn keysns() -> i32 = 0x0B;
    /// Drops what has been typed ahead, and acts as call 1, 7, 8 or 10.
    pub fn kflush(mode: u16, buffer: *mut u8) -> i32 = 0x0C;
    /// Writes out the disks' buffers.
    pub fn fflush() -> i32 = 0x0D;
    /// Makes a drive the current one; 0 is A:.
    pub fn chgdrv(drive: u16) -> i32 = 0x0E;
    /// Reads a drive's state, or ejects or locks its disk.
    pub fn drvctrl(mode: u16) -> i32 = 0x0F;
    /// Whether standard output can be written.
    pub fn consns() -> i32 = 0x10;
    /// Whether the printer is ready.
    pub fn prnsns() -> i32 = 0x11;
    /// Whether the serial port has input.
    pub fn cinsns() -> i32 = 0x12;
    /// Whether the serial port can be written.
    pub fn coutsns() -> i32 = 0x13;
    /// The sectors of a file.
    pub fn fatchk(name: *const u8, buffer: *mut u8) -> i32 = 0x17;
    /// The current drive; 0 is A:.
    pub fn curdrv() -> i32 = 0x19;
    /// Reads an edited line, and ignores Ctrl-C.
    pub fn getss(buffer: *mut u8) -> i32 = 0x1A;
    /// Reads a byte.
    pub fn fgetc(handle: u16) -> i32 = 0x1B;
    /// Reads a line.
    pub fn fgets(buffer: *mut u8, handle: u16) -> i32 = 0x1C;
    /// Writes a byte.
    pub fn fputc(byte: u16, handle: u16) -> i32 = 0x1D;
    /// Writes a string.
    pub fn fputs(text: *const u8, handle: u16) -> i32 = 0x1E;
    /// Closes every handle that the process has opened.
    pub fn allclose() -> i32 = 0x1F;
    /// Reads or sets the text of a function key.
    pub fn fnckey(mode: u16, buffer: *mut u8) -> i32 = 0x21;
    /// The modes that take up to two words.
    pub fn conctrl(mode: u16, first: i16, second: i16) -> i32 = 0x23;
    /// Reads the keyboard.
    pub fn keyctrl(mode: u16, argument: u16) -> i32 = 0x24;
    /// Sets a vector, and gives the old address.
    pub fn intvcs(vector: u16, address: *const u8) -> *const u8 = 0x25;
    /// Fills in a PSP, and makes it the current process.
    pub fn pspset(psp: *mut u8) -> i32 = 0x26;
    /// The hour, minute and second, a byte each.
    pub fn gettim2() -> i32 = 0x27;
    /// Sets the hour, minute and second.
    pub fn settim2(time: u32) -> i32 = 0x28;
    /// Splits a name into the fields that device drivers get.
    pub fn namests(name: *const u8, buffer: *mut u8) -> i32 = 0x29;
    /// The day of the week and the packed date.
    pub fn getdate() -> i32 = 0x2A;
    /// Sets the date.
    pub fn setdate(date: u16) -> i32 = 0x2B;
    /// The packed time.
    pub fn gettime() -> i32 = 0x2C;
    /// Sets the time from its packed form.
    pub fn settime(time: u16) -> i32 = 0x2D;
    /// Sets whether writes are verified.
    pub fn verify(flag: u16) -> i32 = 0x2E;
    /// Redirects a standard handle for good.
    pub fn dup0(handle: u16, standard: u16) -> i32 = 0x2F;
    /// The version of Human68k.
    pub fn vernum() -> i32 = 0x30;
    /// Ends the process and keeps it in memory.
    pub fn keeppr(length: u32, code: u16) -> ! = 0x31;
    /// The parameters of a drive.
    pub fn getdpb(drive: u16, buffer: *mut u8) -> i32 = 0x32;
    /// Reads or sets whether Ctrl-C interrupts.
    pub fn breakck(mode: i16) -> i32 = 0x33;
    /// Swaps two drive letters.
    pub fn drvxchg(first: u16, second: u16) -> i32 = 0x34;
    /// The address in a vector.
    pub fn intvcg(vector: u16) -> *const u8 = 0x35;
    /// The free and the total space of a drive.
    pub fn dskfre(drive: u16, buffer: *mut u8) -> i32 = 0x36;
    /// Splits a name into drive, directory, stem and extension.
    pub fn nameck(name: *const u8, buffer: *mut u8) -> i32 = 0x37;
    /// Makes a directory.
    pub fn mkdir(name: *const u8) -> i32 = 0x39;
    /// Deletes an empty directory.
    pub fn rmdir(name: *const u8) -> i32 = 0x3A;
    /// Sets the current directory of a drive.
    pub fn chdir(name: *const u8) -> i32 = 0x3B;
    /// Makes an empty file, in place of any old one, and opens it.
    pub fn create(name: *const u8, attributes: u16) -> i32 = 0x3C;
    /// Opens a file or a device.
    pub fn open(name: *const u8, mode: u16) -> i32 = 0x3D;
    /// Closes a handle.
    pub fn close(handle: u16) -> i32 = 0x3E;
    /// Reads up to `length` bytes.
    pub fn read(handle: u16, buffer: *mut u8, length: usize) -> i32 = 0x3F;
    /// Writes bytes. A length of 0 cuts the file off.
    pub fn write(handle: u16, buffer: *const u8, length: usize) -> i32 = 0x40;
    /// Deletes a file.
    pub fn delete(name: *const u8) -> i32 = 0x41;
    /// Moves a file's position.
    pub fn seek(handle: u16, offset: i32, origin: u16) -> i32 = 0x42;
    /// Sets a file's attributes, or with -1 reads them.
    pub fn chmod(name: *const u8, attributes: i16) -> i32 = 0x43;
    /// The modes that take up to two words.
    pub fn ioctrl(mode: u16, handle: u16, argument: u16) -> i32 = 0x44;
    /// Gives a new handle for the same file.
    pub fn dup(handle: u16) -> i32 = 0x45;
    /// Makes `copy` a handle for the same file.
    pub fn dup2(handle: u16, copy: u16) -> i32 = 0x46;
    /// The current directory of a drive; 0 is the current drive.
    pub fn curdir(drive: u16, buffer: *mut u8) -> i32 = 0x47;
    /// Allocates a block. A failure tells the largest size.
    pub fn malloc(size: usize) -> i32 = 0x48;
    /// Frees a block.
    pub fn mfree(block: *mut u8) -> i32 = 0x49;
    /// Resizes a block in place.
    pub fn setblock(block: *const u8, size: usize) -> i32 = 0x4A;
    /// Modes 0 to 2: runs a program, loads it, or finds it on `path`.
    pub fn exec(mode: u16, name: *mut u8, command_line: *mut u8, environment: *const u8) -> i32 = 0x4B;
    /// Ends the process with a code.
    pub fn exit2(code: u16) -> ! = 0x4C;
    /// The code of the last process to end.
    pub fn wait() -> i32 = 0x4D;
    /// Finds the first entry that fits a pattern.
    pub fn files(buffer: *mut u8, name: *const u8, attributes: u16) -> i32 = 0x4E;
    /// Finds the next.
    pub fn nfiles(buffer: *mut u8) -> i32 = 0x4F;
    /// Makes a process the current one.
    pub fn setpdb(psp: *const u8) -> *const u8 = 0x50;
    /// The current process's PSP.
    pub fn getpdb() -> *const u8 = 0x51;
    /// Sets a variable.
    pub fn setenv(name: *const u8, block: *const u8, value: *const u8) -> i32 = 0x52;
    /// Copies a variable's value.
    pub fn getenv(name: *const u8, block: *const u8, buffer: *mut u8) -> i32 = 0x53;
    /// Whether writes are verified.
    pub fn verifyg() -> i32 = 0x54;
    /// Uses a named area of shared memory.
    pub fn common(mode: u16, name: *const u8, offset: u32, buffer: *mut u8, length: usize) -> i32 = 0x55;
    /// Renames or moves a file.
    pub fn rename(old: *const u8, new: *const u8) -> i32 = 0x56;
    /// Sets an open file's date and time, or with 0 reads them.
    pub fn filedate(handle: u16, timestamp: u32) -> i32 = 0x57;
    /// Allocates the lowest, the smallest or the highest block that fits.
    pub fn malloc2(mode: u16, size: usize) -> i32 = 0x58;
    /// Makes a file with a name that is free.
    pub fn maketmp(name: *mut u8, attributes: u16) -> i32 = 0x5A;
    /// Makes a file unless its name is taken.
    pub fn newfile(name: *const u8, attributes: u16) -> i32 = 0x5B;
    /// Locks or unlocks a range of a file.
    pub fn lock(mode: u16, handle: u16, offset: u32, length: usize) -> i32 = 0x5C;
    /// Reads, makes or removes a virtual drive or directory.
    pub fn assign(mode: u16, drive: *const u8, path: *mut u8, kind: u16) -> i32 = 0x5F;
    /// Reads sectors.
    pub fn diskred(buffer: *mut u8, drive: u16, sector: u16, count: u16) -> i32 = 0xF3;
    /// Writes sectors.
    pub fn diskwrt(buffer: *const u8, drive: u16, sector: u16, count: u16) -> i32 = 0xF4;
    /// The word that counts the DOS calls under way.
    pub fn indosflg() -> *const u8 = 0xF5;
    /// Calls a subroutine in supervisor mode.
    pub fn super_jsr(routine: *const u8) -> i32 = 0xF6;
    /// Copies a byte, word or long, and tells whether that is a bus error.
    pub fn bus_err(source: *const u8, destination: *mut u8, size: u16) -> i32 = 0xF7;
    /// Makes a thread.
    pub fn open_pr(name: *const u8, level: u16, usp: *mut u8, ssp: *mut u8, sr: u16, pc: *const u8,
        mailbox: *mut u8, sleep: u32) -> i32 = 0xF8;
    /// Ends the threads of the caller's process.
    pub fn kill_pr() -> i32 = 0xF9;
    /// Copies a thread's record.
    pub fn get_pr(thread: i16, buffer: *mut u8) -> i32 = 0xFA;
    /// Stops a thread.
    pub fn suspend_pr(thread: u16) -> i32 = 0xFB;
    /// Sleeps until a message comes or the time is up.
    pub fn sleep_pr(milliseconds: u32) -> i32 = 0xFC;
    /// Sends a message to a thread.
    pub fn send_pr(sender: u16, thread: u16, command: u16, data: *const u8, length: usize) -> i32 = 0xFD;
    /// The milliseconds since the machine started.
    pub fn time_pr() -> i32 = 0xFE;
    /// Lets the other threads run.
    pub fn change_pr() -> i32 = 0xFF;
}
