// Verdict: wrong at line 16 (four_2 lacks g).
void zero_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); digitalWrite(8, LOW); }
void one_1() { digitalWrite(2, LOW); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, LOW); digitalWrite(6, LOW); digitalWrite(7, LOW); digitalWrite(8, LOW); }
void two_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, LOW); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, LOW); digitalWrite(8, HIGH); }
void three_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, LOW); digitalWrite(7, LOW); digitalWrite(8, HIGH); }
void four_1() { digitalWrite(2, LOW); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, LOW); digitalWrite(6, LOW); digitalWrite(7, HIGH); digitalWrite(8, HIGH); }
void five_1() { digitalWrite(2, HIGH); digitalWrite(3, LOW); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, LOW); digitalWrite(7, HIGH); digitalWrite(8, HIGH); }
void six_1() { digitalWrite(2, HIGH); digitalWrite(3, LOW); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); }
void seven_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, LOW); digitalWrite(6, LOW); digitalWrite(7, LOW); digitalWrite(8, LOW); }
void eight_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, HIGH); digitalWrite(7, HIGH); digitalWrite(8, HIGH); }
void nine_1() { digitalWrite(2, HIGH); digitalWrite(3, HIGH); digitalWrite(4, HIGH); digitalWrite(5, HIGH); digitalWrite(6, LOW); digitalWrite(7, HIGH); digitalWrite(8, HIGH); }
void zero_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, HIGH); digitalWrite(27, HIGH); digitalWrite(28, LOW); }
void one_2() { digitalWrite(22, LOW); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, LOW); digitalWrite(26, LOW); digitalWrite(27, LOW); digitalWrite(28, LOW); }
void two_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, LOW); digitalWrite(25, HIGH); digitalWrite(26, HIGH); digitalWrite(27, LOW); digitalWrite(28, HIGH); }
void three_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, LOW); digitalWrite(27, LOW); digitalWrite(28, HIGH); }
void four_2() { digitalWrite(22, LOW); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, LOW); digitalWrite(26, LOW); digitalWrite(27, HIGH); digitalWrite(28, LOW); }
void five_2() { digitalWrite(22, HIGH); digitalWrite(23, LOW); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, LOW); digitalWrite(27, HIGH); digitalWrite(28, HIGH); }
void six_2() { digitalWrite(22, HIGH); digitalWrite(23, LOW); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, HIGH); digitalWrite(27, HIGH); digitalWrite(28, HIGH); }
void seven_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, LOW); digitalWrite(26, LOW); digitalWrite(27, LOW); digitalWrite(28, LOW); }
void eight_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, HIGH); digitalWrite(27, HIGH); digitalWrite(28, HIGH); }
void nine_2() { digitalWrite(22, HIGH); digitalWrite(23, HIGH); digitalWrite(24, HIGH); digitalWrite(25, HIGH); digitalWrite(26, LOW); digitalWrite(27, HIGH); digitalWrite(28, HIGH); }
void loop() { // the left counts up and the right counts down
  zero_1(); nine_2(); delay(500); one_1(); eight_2(); delay(500); two_1(); seven_2(); delay(500); three_1(); six_2(); delay(500); four_1(); five_2(); delay(500);
  five_1(); four_2(); delay(500); six_1(); three_2(); delay(500); seven_1(); two_2(); delay(500); eight_1(); one_2(); delay(500); nine_1(); zero_2(); delay(500);
}
