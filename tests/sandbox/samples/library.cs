using System;
using System.IO;
using System.Linq;
using System.Threading;

class Library {
    static void Main() {
        string path = Path.GetTempFileName();
        File.WriteAllText(path, Console.ReadLine());
        File.Copy(path, "b");
        File.SetLastWriteTime("b", DateTime.Now);
        File.Delete(path);
        var adder = new Thread(() => Console.WriteLine(File.ReadAllText("b").Split().AsParallel().Sum(int.Parse)), 64 << 20);
        adder.Start();
        adder.Join();
    }
}
