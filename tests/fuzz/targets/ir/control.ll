define internal fastcc { i32, i32 } @step(i32 %0, ptr %1) #0 !dbg !1 {
  switch i32 %0, label %5 [
    i32 0, label %3
    i32 7, label %4
  ]
3:
  unreachable
4:
  call void %1(i32 1, i64 2, i8 zeroext 3), !dbg !3
  br label %5
5:
  ret { i32, i32 } { i32 1, i32 2 }
}

define void @main() {
start:
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %r = call fastcc { i32, i32 } @step(i32 %i, ptr @main), !dbg !4
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 9
  br i1 %done, label %end, label %loop, !prof !5
end:
  ret void
}

attributes #0 = { cold nounwind }
!1 = distinct !DISubprogram(name: "step", file: !2, line: 3)
!2 = !DIFile(filename: "src/main.rs", directory: "")
!3 = !DILocation(line: 4, scope: !1)
!4 = !DILocation(line: 5, scope: !1, inlinedAt: !3)
!5 = !{!"branch_weights", !"expected", i32 1, i32 2000}
