const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const sums = lines.filter((_, index) => index % 2).map((piles) => piles.split(" ").reduce((sum, pile) => sum ^ pile, 0));
console.log(sums.map((sum) => (sum % 4 !== 0 ? "Win" : "Lost")).join("\n"));
