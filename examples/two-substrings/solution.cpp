// Whichever of the two comes first may as well be its own first occurrence.
#include <bits/stdc++.h>
using namespace std;

bool comes_before(const string &s, const string &first, const string &second) {
    const auto place = s.find(first);
    return place != string::npos && s.find(second, place + 2) != string::npos;
}

int main() {
    string s;
    cin >> s;
    puts(comes_before(s, "AB", "BA") || comes_before(s, "BA", "AB") ? "YES" : "NO");
}
