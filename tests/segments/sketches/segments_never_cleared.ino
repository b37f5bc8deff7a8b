// Verdict: wrong. Nothing turns a segment off, so it shows 0, 0, then 8 for ever.
const int A = 2, B = 3, C = 4, D = 5, E = 6, F = 7, G = 8;
void lit(int p) { digitalWrite(p, HIGH); }
void setup() { for (int p = A; p <= G; p++) pinMode(p, OUTPUT); }
void paint(int n) {
  switch (n) {
    case 0: lit(A); lit(B); lit(C); lit(D); lit(E); lit(F); break;
    case 1: lit(B); lit(C); break;
    case 2: lit(A); lit(B); lit(D); lit(E); lit(G); break;
    case 3: lit(A); lit(B); lit(C); lit(D); lit(G); break;
    case 4: lit(B); lit(C); lit(F); lit(G); break;
    case 5: lit(A); lit(C); lit(D); lit(F); lit(G); break;
    case 6: lit(A); lit(C); lit(D); lit(E); lit(F); lit(G); break;
    case 7: lit(A); lit(B); lit(C); break;
    case 8: lit(A); lit(B); lit(C); lit(D); lit(E); lit(F); lit(G); break;
    case 9: lit(A); lit(B); lit(C); lit(D); lit(F); lit(G); break;
  }
}
void loop() { for (int n = 0; n < 10; n++) { paint(n); delay(500); } }
