using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Navkiln;
using NUnit.Framework;

[TestFixture]
public class BindingTests
{
    public static readonly string Root = Environment.GetEnvironmentVariable("NAVKILN_SOURCE_DIR");
    static readonly string Sample = Path.Combine(Root, "tests/ports/sample.navkiln");
    static readonly int[] Quad = { 0, 1, 2, 0, 2, 3 };

    static Vec3 At(double x, double z) => new Vec3(x, 0, z);
    static Vec3[] Strip(double from, double to) => new[] { At(from, 0), At(from, 10), At(to, 10), At(to, 0) };

    // 120 by 10. From X = 60 on it is mud.
    static Level Hall() => new Level().Add(Strip(0, 60), Quad).Add(Strip(60, 120), Quad, "mud");

    [Test]
    public void EachQueryAnswers()
    {
        var world = new World(Meshes.Bake(Hall()));
        NavPath path = world.FindPath(At(50, 5), At(70, 5), new QueryOptions { Costs = new Dictionary<string, double> { ["mud"] = 3 } });
        Assert.AreEqual(new[] { 20.0, 40 }, new[] { path.Length, path.Cost });
        Assert.AreEqual(At(70, 5), path.Points.Last());
        Assert.AreSame(path, world.FindPath(At(5, 5), At(5, 50), into: path));
        Assert.AreEqual(PathStatus.OffMesh, path.Status);
        Assert.AreEqual(double.PositiveInfinity, path.GoalSnapped);
        Assert.AreEqual(1, world.FindPathToNearest(At(50, 5), new[] { At(9, 5), At(55, 5) }).Goal);
        Assert.AreEqual(new[] { true, false }, world.FindPaths(new[] { At(1, 1), At(1, 1) }, new[] { At(9, 1), At(9, 90) }).Select(it => it.Found));
        Assert.IsNull(world.Nearest(At(5, 50)));
        Assert.AreEqual(At(5, 9.5), world.Nearest(At(5, 50), new QueryOptions { Snap = (50.0, 1.0) }).Value.Position);
        Assert.AreEqual("mud", world.AreaAt(world.Nearest(At(70, 5)).Value).Name);
        Assert.AreEqual(0, world.Height(new Vec3(5, 1, 5)));
        Assert.AreEqual(4.5, world.Raycast(At(5, 5), At(5, 20)).Value.Wall.Value.Distance);
        Assert.AreEqual(At(8, 9.5), world.Move(At(5, 5), At(8, 20)).Value.End.Position);
        Assert.AreEqual(1.5, world.NearestWall(At(5, 2)).Value.Distance);
        Assert.That(world.RandomPoints(50, 1, At(30, 5), 2).Select(it => it.Position.X), Is.Not.Empty.And.All.InRange(28.0, 32.0));

        PathSearch search = world.BeginPath(At(1, 1), At(119, 9));
        while (!search.Advance(1)) { }
        Assert.AreEqual(world.FindPath(At(1, 1), At(119, 9)).Points, search.Path().Points);
    }

    [Test]
    public void EditsReachPathsAndGeometryButNoInstance()
    {
        var world = new World(Meshes.Bake(Hall(), new Config("world.rebake=true")));
        World instance = world.Instance();
        NavPath before = world.FindPath(At(5, 5), At(30, 5));
        world.AddBox("стена", At(20, 5), new Vec3(1, 2, 20));
        Assert.IsFalse(world.CheckPath(before));
        world.Apply("[{\"add\": \"hop\", \"link\": {\"from\": [18,0,5], \"to\": [22,0,5]}, \"tags\": [\"risky\"]}]");
        Assert.AreEqual("hop", world.FindPath(At(5, 5), At(30, 5)).Links.Single().Name);
        Assert.IsFalse(world.Reachable(At(5, 5), At(30, 5), new QueryOptions { Avoid = new[] { "risky" } }));
        Assert.IsTrue(instance.CheckPath(before));
        StringAssert.Contains("стена", world.Edits);

        Geometry geometry = world.GetGeometry();
        Assert.AreEqual(geometry.Corners.Count(it => it.IsWall), geometry.Lines.Count(it => it.Kind == LineKind.Wall));
        Assert.AreEqual(geometry.Points.Length - 1, geometry.Triangles.Max());
        Assert.AreEqual(new[] { "risky" }, geometry.Links.Single().Area.Tags);

        Assert.IsNotEmpty(world.AddGeometry("annex", Strip(120, 130), Quad));
        world.AddPrism("bog", new[] { (122.0, 1.0), (129.0, 1.0), (125.0, 9.0) }, -1, 1, "bog");
        Assert.AreEqual("bog", world.AreaAt(world.Nearest(At(125, 4)).Value).Name);
    }

    [Test]
    public void ABakeReportsProgressAndIsCancelled()
    {
        var left = new List<int>();
        Meshes.Bake(Hall(), null, new BakeOptions { Threads = 2, Progress = (done, total) => left.Add(total - done) });
        Assert.That(left, Has.Count.AtLeast(4).And.Contains(0));
        Assert.Throws<OperationCanceledException>(() => Meshes.Bake(Hall(), null, new BakeOptions { Cancellation = new CancellationToken(true) }));
        Assert.Throws<FormatException>(() => Meshes.Bake(Hall(), null, new BakeOptions { Progress = (done, total) => int.Parse("") }));
    }

    [Test]
    public void MeshesComeFromFilesBytesAndStreams()
    {
        const ulong hash = 0xd71529ef895a2505;
        Assert.AreEqual(hash, Meshes.Load(Meshes.Load(Sample).ToBytes()).Summarize().Hash);
        Assert.AreEqual(hash, Meshes.Load(File.OpenRead(Sample)).Summarize().Hash);
        Assert.AreEqual(new[] { "default" }, Meshes.Bake(new[] { Path.Combine(Root, "configs/sample.obj") }).Agents);
        Assert.AreEqual(100, Meshes.Import(Strip(0, 10), Quad).Summarize().Area);

        Stream file = File.OpenRead(Sample);
        var stream = new MeshStream(file);
        var world = new World(stream);
        world.SetAnchors(new Anchor(At(38, 36), 2));
        Assert.Greater(stream.Usage.Anchored, 0);
        stream.Dispose();
        Assert.IsTrue(world.FindPath(At(38, 36), new Vec3(41, 13.4, 15)).Found);
        world.Dispose();
        Assert.IsFalse(file.CanRead);
    }

    [Test]
    public void ACrowdArrivesAndRunsOnFromASave()
    {
        var world = new World(Meshes.Bake(Hall()));
        var crowd = new Crowd(world);
        uint runner = crowd.Add(At(5, 5), new AgentOptions { Speed = 4, Radius = 0.3 });
        crowd.SetDestination(runner, At(25, 5));
        crowd.SetDestination(crowd.Add(At(25, 5)), At(5, 5));
        crowd.Step(1);
        Assert.AreEqual(At(25, 5), crowd.Path(runner).Last());
        Assert.AreEqual(0.3, crowd[runner].Radius);
        var copy = new Crowd(world);
        copy.Restore(crowd.Save());
        Assert.AreEqual(new[] { "0 Arrived", "1 Arrived" }, crowd.Step(30).Select(it => $"{it.Agent} {it.Kind}"));
        copy.Step(30);
        Assert.AreEqual(crowd.Agents().Select(it => it.Position), copy.Agents().Select(it => it.Position));

        var walker = new Walker(world, At(5, 5));
        walker.SetDestination(At(9, 5));
        Assert.Greater(walker.Steer(0.1).X, 0);
        Assert.AreEqual(EventKind.Arrived, walker.Step(10).Single().Kind);
    }

    [Test]
    public void ErrorsAreExceptionsAndWarningsAreEvents()
    {
        var failure = Assert.Throws<NavkilnException>(() => Meshes.Load("町.navkiln"));
        Assert.AreEqual(Failure.BadInput, failure.Failure);
        StringAssert.Contains("町.navkiln: cannot read", failure.Message);
        Assert.Throws<ArgumentException>(() => Meshes.Load(Sample + "\0.txt"));

        var world = new World(Meshes.Load(Sample));
        string warning = "";
        Library.Warned += text => warning = text;
        world.Nearest(At(38, 36), new QueryOptions { Avoid = new[] { "lokced" } });
        StringAssert.Contains("lokced", warning);
        world.Dispose();
        world.Dispose();
        Assert.Throws<ObjectDisposedException>(() => world.Nearest(At(38, 36)));
    }

    [Test, SetCulture("de-DE")]
    public void AConfigTakesNumbersInAnyLocale()
    {
        Assert.AreEqual("0,5", 0.5.ToString(CultureInfo.CurrentCulture));
        Assert.AreEqual(0.75, new World(Meshes.Bake(Hall(), new Config().Set("agent.radius", 0.75))).AgentRadius);
    }

    [Test]
    public void AWorldThatIsDisposedDuringQueriesOutlastsThem()
    {
        var world = new World(Meshes.Load(Sample));
        int found = 0;
        Task[] tasks = Enumerable.Range(0, 3).Select(_ => Task.Run(() => Assert.Throws<ObjectDisposedException>(() =>
        {
            while (world.FindPath(At(38, 36), new Vec3(41, 13.4, 15)).Found) Interlocked.Increment(ref found);
        }))).ToArray<Task>();
        while (found < 2000 && !tasks[0].IsCompleted) GC.Collect();
        world.Dispose();
        Task.WaitAll(tasks);
    }
}
