import java.io.*;
import java.math.BigInteger;
import java.util.*;

/** Loads the library classes that contest code does, so that they can be listed for an archive. */
public class Habits {
    public static void main(String[] arguments) throws IOException {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 0.5 word\nline\n".getBytes()));
        long sum = scanner.nextInt() + scanner.nextLong() + (long) scanner.nextDouble();
        String text = scanner.next() + scanner.nextLine() + scanner.hasNextInt() + " " + sum;

        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        new StreamTokenizer(reader).nextToken();
        new StringTokenizer(text).nextToken();
        int[] numbers = Arrays.stream("3 1 2".split("\\s+")).mapToInt(Integer::parseInt).toArray();
        Arrays.sort(numbers);

        List<Integer> list = new ArrayList<>(List.of(2, 1));
        list.sort((a, b) -> b - a);
        Collections.sort(list, Comparator.comparingInt(a -> a));
        new TreeSet<>(new PriorityQueue<>(new ArrayDeque<>(new LinkedList<>(list))));
        new TreeMap<>(new HashMap<>(Map.of(1, BigInteger.TEN))).merge(1, BigInteger.ONE, BigInteger::add);

        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %s %.3f%n", sum, text, new Random().nextDouble());
        out.close();
    }
}
