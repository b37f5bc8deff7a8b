// Verdict: wrong at line 4: ~x[0] in the third term spoils A, b and F.
module bcd7(input [3:0] x, output [6:0] seg);
  assign seg[0] = (~x[3] & ~x[2] & ~x[1] & x[0]) | (~x[3] & x[2] & ~x[1] & ~x[0]) | (x[3] & ~x[2] & x[1] & x[0]) | (x[3] & x[2] & ~x[1] & x[0]); // a
  assign seg[1] = (~x[3] & x[2] & ~x[1] & x[0]) | (x[2] & x[1] & ~x[0]) | (x[3] & x[1] & ~x[0]) | (x[3] & x[2] & ~x[0]); // b
  assign seg[2] = (~x[3] & ~x[2] & x[1] & ~x[0]) | (x[3] & x[2] & ~x[0]) | (x[3] & x[2] & x[1]); // c
  assign seg[3] = (~x[3] & ~x[2] & ~x[1] & x[0]) | (~x[3] & x[2] & ~x[1] & ~x[0]) | (x[2] & x[1] & x[0]) | (x[3] & ~x[2] & x[1] & ~x[0]); // d
  assign seg[4] = (~x[3] & x[0]) | (~x[3] & x[2] & ~x[1]) | (~x[2] & ~x[1] & x[0]); // e
  assign seg[5] = (~x[3] & ~x[2] & x[0]) | (~x[3] & ~x[2] & x[1]) | (~x[3] & x[1] & x[0]) | (x[3] & x[2] & ~x[1] & x[0]); // f
  assign seg[6] = (~x[3] & ~x[2] & ~x[1]) | (~x[3] & x[2] & x[1] & x[0]) | (x[3] & x[2] & ~x[1] & ~x[0]); // g
endmodule
