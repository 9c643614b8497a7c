using System;
using System.Linq;

class Program {
    static void Main() {
        while (Console.ReadLine() != null) {
            int sum = Console.ReadLine().Split(' ').Select(int.Parse).Aggregate((a, b) => a ^ b);
            Console.WriteLine(sum % 4 != 0 ? "Win" : "Lost");
        }
    }
}
