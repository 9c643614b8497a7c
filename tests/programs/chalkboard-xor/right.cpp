#include <bits/stdc++.h>
using namespace std;

bool xorGame(vector<int>& nums) {
    int x = 0;
    for (int num : nums) x ^= num;
    return x == 0 || nums.size() % 2 == 0;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        vector<int> nums(n);
        for (int& num : nums) cin >> num;
        cout << (xorGame(nums) ? "Alice" : "Bob") << '\n';
    }
    return 0;
}
