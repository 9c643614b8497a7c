import java.math.BigInteger;
import java.util.Scanner;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int t = in.nextInt();
        while (t-- > 0) {
            BigInteger n = new BigInteger(in.next());
            int moves = Long.bitCount(n.longValue() - 1);
            System.out.println(moves % 2 == 1 ? "Louise" : "Richard");
        }
    }
}
