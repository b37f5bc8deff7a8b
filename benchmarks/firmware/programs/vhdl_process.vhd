-- The patterns are abcdefg for a common cathode, and are inverted for the board.
library ieee;
use ieee.std_logic_1164.all;

entity display is
  port (
    bcd  : in  std_logic_vector(3 downto 0);
    leds : out std_logic_vector(6 downto 0)
  );
end display;

architecture behaviour of display is
  signal lit : std_logic_vector(6 downto 0);
begin
  process (bcd)
  begin
    case bcd is
      when "0000" =>
        lit <= "1111110";
      when "0001" =>
        lit <= "0110000";
      when "0010" =>
        lit <= "1101101";
      when "0011" =>
        lit <= "1111001";
      when "0100" =>
        lit <= "0110011";
      when "0101" =>
        lit <= "1011011";
      when "0110" =>
        lit <= "1011111";
      when "0111" =>
        lit <= "1110000";
      when "1000" =>
        lit <= "1111111";
      when "1001" =>
        lit <= "1111011";
      when others =>
        lit <= "0000000";
    end case;
  end process;

  leds <= not lit;
end behaviour;
