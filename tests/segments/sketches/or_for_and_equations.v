// Verdict: wrong at lines 4, 5, 7, 9, 10: x != 1 || x != 4 is always true, so a, b, d, f, g never go out.
module painter(input [3:0] x, output [6:0] leds);
  wire a, b, c, d, e, f, g;
  assign a = x != 1 || x != 4;
  assign b = x != 5 || x != 6;
  assign c = x != 2;
  assign d = x != 1 || x != 4 || x != 7;
  assign e = x == 0 || x == 2 || x == 6 || x == 8;
  assign f = x != 1 || x != 2 || x != 3 || x != 7;
  assign g = x != 0 || x != 1 || x != 7;
  assign leds = {a, b, c, d, e, f, g};
endmodule
