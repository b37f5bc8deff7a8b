// A lift with no floor 0.
module floors(input [3:0] floor, output reg [6:0] seg);
  always @(*) case (floor)
    1: seg = 7'h06;
    2: seg = 7'h5B;
    3: seg = 7'h4F;
    4: seg = 7'h66;
    5: seg = 7'h6D;
    6: seg = 7'h7D;
    7: seg = 7'h07;
    8: seg = 7'h7F;
    9: seg = 7'h6F;
    default: seg = 7'h00;
  endcase
endmodule
