using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;

[TestFixture]
public class ManualTests
{
    static readonly string Here = AppDomain.CurrentDomain.BaseDirectory;

    static string Read(string file) => File.ReadAllText(Path.Combine(BindingTests.Root, file));

    static string Run(string program, string arguments)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = BindingTests.Root,
            UseShellExecute = false,
            RedirectStandardOutput = true,
        };
        using (Process process = Process.Start(start))
        {
            string printed = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Assert.AreEqual(0, process.ExitCode, printed);
            return printed;
        }
    }

    [Test]
    public void EachExampleCompilesAndPrintsWhatThePageSays()
    {
        var examples = Regex.Matches(Read("docs/csharp.md"), "```csharp\n(.*?)```(\n\nIt prints:\n\n```text\n(.*?)```)?", RegexOptions.Singleline);
        Assert.That(examples, Is.Not.Empty);
        foreach (Match example in examples)
        {
            string stem = Path.Combine(Here, "example");
            File.WriteAllText(stem + ".cs", example.Groups[1].Value);
            bool prints = example.Groups[3].Success;
            Run("mcs", $"-t:{(prints ? "exe" : "library")} -lib:\"{Here}\" -r:Navkiln.dll -r:UnityStandIns.dll -out:\"{stem}.exe\" \"{stem}.cs\"");
            if (prints) Assert.AreEqual(example.Groups[3].Value, Run("mono", $"\"{stem}.exe\""));
        }
    }

    // Each as its name and the number of its parameters.
    static string[] Functions(string source) => Regex.Matches(source.Replace("(Utf8)", ""), @" (navkiln_\w+)\((void)?([^)]*)\);")
        .Cast<Match>()
        .Select(it => it.Groups[1].Value + "/" + it.Groups[3].Value.Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries).Length)
        .ToArray();

    [Test]
    public void TheBindingDeclaresTheWholeCApi()
    {
        // Two are for native code, and two are short forms of others.
        string[] others = { "navkiln_set_executor/1", "navkiln_set_allocator/1", "navkiln_bake/6", "navkiln_apply/2" };
        CollectionAssert.AreEquivalent(Functions(Read("framework/include/navkiln/navkiln.h")),
            Functions(Read("framework/bindings/csharp/Runtime/Native/Functions.cs")).Concat(others));
    }
}
