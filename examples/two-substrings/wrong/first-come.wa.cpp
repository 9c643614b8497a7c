// It takes each of the two where it first meets it, which may use up a letter of the other.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    set<string> wanted = {"AB", "BA"};
    for (size_t i = 0; i < s.size(); i++) i += wanted.erase(s.substr(i, 2));
    puts(wanted.empty() ? "YES" : "NO");
}
