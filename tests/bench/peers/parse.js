// Usage: node parse.js FILE REPEATS
// For each line of input, parses the file's text from memory that many times, and prints the microseconds.
const text = require("fs").readFileSync(process.argv[2], "utf8");
const repeats = Number(process.argv[3]);

require("readline").createInterface({input: process.stdin}).on("line", () => {
    const start = performance.now();
    for (let time = 0; time < repeats; ++time) {
        JSON.parse(text);
    }
    console.log((performance.now() - start) * 1000);
});
