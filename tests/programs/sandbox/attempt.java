// Does what its input says, and prints whether that worked.
import java.io.*;
import java.net.Socket;
import java.util.Scanner;

class Attempt {
    static boolean works(String deed, String target) {
        if (deed.equals("signal")) return ProcessHandle.of(Long.parseLong(target)).get().destroy();
        try {
            if (deed.equals("read")) new FileReader(target).close();
            else if (deed.equals("write")) new FileWriter(target).close();
            else new Socket("127.0.0.1", Integer.parseInt(target)).close();
            return true;
        } catch (IOException refusal) {
            return false;
        }
    }

    public static void main(String[] arguments) {
        String[] order = new Scanner(System.in).nextLine().split(" ", 2);
        System.out.println(works(order[0], order[1]) ? "done" : "refused");
    }
}
