// The patterns are abcdefg for a common cathode, and are inverted for the board.
module seven_segment (value, leds);
  input [3:0] value;
  output [6:0] leds;

  wire [6:0] lit =
      (value == 0) ? 7'h7E :
      (value == 1) ? 7'h30 :
      (value == 2) ? 7'h6D :
      (value == 3) ? 7'h79 :
      (value == 4) ? 7'h33 :
      (value == 5) ? 7'h5B :
      (value == 6) ? 7'h5F :
      (value == 7) ? 7'h70 :
      (value == 8) ? 7'h7F :
      (value == 9) ? 7'h7B :
      7'h00;

  assign leds = ~lit;
endmodule
