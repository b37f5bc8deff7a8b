// Each digit names its lit segments, and then any dark ones.
function paint(segments) { for (const each of segments) screen.toggle(each); }
function show(n) {
  switch (n) {
    case 0: paint([0, 1, 2, 3, 4, 5]); paint([6]); break;
    case 1: paint([1, 2]); paint([0, 3, 4, 5, 6]); break;
    case 2: paint([0, 1, 3, 4, 6]); paint([2, 5]); break;
    case 3: paint([0, 1, 2, 3, 6]); paint([4, 5]); break;
    case 4: paint([1, 2, 5, 6]); paint([0, 3, 4]); break;
    case 5: paint([0, 2, 3, 5, 6]); paint([1, 4]); break;
    case 6: paint([0, 2, 3, 4, 5, 6]); paint([1]); break;
    case 7: paint([0, 1, 2]); paint([3, 4, 5, 6]); break;
    case 8: paint([0, 1, 2, 3, 4, 5, 6]); break;
    case 9: paint([0, 1, 2, 3, 5, 6]); paint([4]); break;
  }
}
