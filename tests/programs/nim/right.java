import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            int sum = 0;
            for (int n = input.nextInt(); n > 0; n--) sum ^= input.nextInt();
            System.out.println(sum != 0 ? "Win" : "Lost");
        }
    }
}
