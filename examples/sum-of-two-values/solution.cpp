// Each value looks for its partner among the earlier ones.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    map<int, int> place_of;
    for (int place = 1, value; place <= n && scanf("%d", &value); place++) {
        if (place_of.count(x - value)) return printf("%d %d\n", place, place_of[x - value]), 0;
        place_of[value] = place;
    }
    puts("IMPOSSIBLE");
}
