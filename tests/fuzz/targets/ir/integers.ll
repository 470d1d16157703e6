define i32 @main(i32 %a, i16 %b, i64 %c, i128 %d) {
start:
  %0 = zext i16 %b to i32
  %1 = mul nuw i32 %0, 1000
  %2 = udiv i32 %1, 10
  %3 = srem i32 %a, %2
  %4 = sext i32 %3 to i64
  %5 = ashr i64 %c, 33
  %6 = xor i64 %4, %5
  %7 = trunc i128 %d to i24
  %8 = shl i128 %d, 65
  %9 = icmp slt i128 %8, -170141183460469231731687303715884105728
  %10 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %3)
  %11 = extractvalue { i32, i1 } %10, 0
  %12 = tail call i32 @llvm.ctlz.i32(i32 %11, i1 false)
  %13 = call i64 @llvm.bswap.i64(i64 %6)
  %14 = call i32 @llvm.fshl.i32(i32 %a, i32 %12, i32 7)
  %15 = call i16 @llvm.usub.sat.i16(i16 %b, i16 3)
  %16 = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %14)
  %17 = call i32 @llvm.umax.i32(i32 %a, i32 %14)
  %18 = select i1 %9, i32 %17, i32 poison
  %19 = freeze i32 %18
  ret i32 %19
}
