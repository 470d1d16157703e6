%Pair = type { i16, [3 x ptr] }
@text = private unnamed_addr constant [4 x i8] c"a\0Ab\00", align 1
@table = internal global <{ ptr, [2 x i8], %Pair }> <{ ptr getelementptr inbounds (i8, ptr @text, i32 2), [2 x i8] undef, %Pair zeroinitializer }>, align 2
@"odd name" = global i64 -2, align 8

define void @main(ptr noalias align 2 %p, i32 %n) {
  %slot = alloca [40 x i8], align 16
  %field = getelementptr inbounds %Pair, ptr @table, i32 %n, i32 1, i32 2
  %wide = load i64, ptr @"odd name", align 1
  store volatile i64 %wide, ptr %field, align 2
  %pair = insertvalue { ptr, i32 } poison, ptr %slot, 0
  store { ptr, i32 } %pair, ptr %p, align 2
  call void @llvm.memcpy.p0.p0.i32(ptr align 2 %slot, ptr align 2 %p, i32 12, i1 false)
  call void @llvm.memset.p0.i32(ptr %slot, i8 0, i32 %n, i1 false)
  %old = atomicrmw add ptr %p, i32 1 seq_cst, align 4
  %swap = cmpxchg weak ptr %p, i32 %old, i32 0 acquire monotonic, align 4
  fence seq_cst
  %address = ptrtoint ptr %p to i32
  call void asm sideeffect "", "r,~{memory}"(ptr %slot)
  ret void
}
