using System.Collections.Generic;
using System.IO;
using System.Reflection;
using Navkiln;
using NUnit.Framework;
using UnityEngine;

// The components, driven as Unity would drive them, on the stand-ins in unity/.
[TestFixture]
public class ComponentsTests
{
    static T Sent<T>(T component, string message)
    {
        typeof(T).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(component, null);
        return component;
    }

    // From the origin to (20, 0, 20), before it is scaled.
    static MeshFilter AddFloor(float scaleX) => new MeshFilter
    {
        transform = { lossyScale = new Vector3(scaleX, 1, 1) },
        sharedMesh = new Mesh
        {
            vertices = new[] { new Vector3(0, 0, 0), new Vector3(0, 0, 20), new Vector3(20, 0, 20), new Vector3(20, 0, 0) },
            triangles = new[] { 0, 1, 2, 0, 2, 3 },
        },
    };

    [SetUp]
    public void EmptyTheScene() => Object.Scene.Clear();

    [Test]
    public void AnAgentWalksOntoAMirroredFloorAndTellsOfItsArrival()
    {
        AddFloor(1);
        AddFloor(-1);
        var surface = new NavkilnSurface();
        var agent = Sent(new NavkilnAgent { transform = { position = new Vector3(5, 0, 5) } }, "OnEnable");
        var events = new List<EventKind>();
        agent.Happened += news => events.Add(news.Kind);
        agent.Happened += news => int.Parse("a handler that throws");
        agent.SetDestination(new Vector3(-10, 0, 5));
        for (int frame = 0; frame < 600; frame++) Sent(surface, "Update");
        Assert.AreEqual(new[] { EventKind.Arrived }, events);
        Assert.AreEqual(-10, agent.transform.position.x, 0.5);
        Assert.AreEqual(-90, agent.transform.eulerAngles.y, 1);

        Sent(surface, "OnDrawGizmosSelected");
        Assert.GreaterOrEqual(Gizmos.LinesDrawn, 4);
        Sent(surface, "OnDestroy");
        Sent(agent, "OnDisable");
        Assert.IsFalse(surface.IsOpen);
    }

    [Test]
    public void AnObstacleIsCarvedWhereItsObjectIsAndOnlyOnceThatHasMoved()
    {
        AddFloor(1);
        World world = new NavkilnSurface().World;
        var wall = new NavkilnObstacle { size = new Vector3(10, 2, 0.2f) };
        wall.transform.position = new Vector3(10, 0, 10);
        wall.transform.rotation.eulerAngles.y = 30;
        Sent(wall, "OnEnable");
        Assert.IsNull(world.Height(wall.transform.TransformPoint(new Vector3(4.5f, 0, 0))));
        Assert.IsNotNull(world.Height(new Vector3(14, 0, 12)));

        wall.transform.position.x += 0.05f;
        Sent(wall, "LateUpdate");
        Assert.AreEqual(1, world.Version);
        wall.transform.position.x += 1;
        Sent(wall, "LateUpdate");
        Assert.AreEqual(2, world.Version);
        wall.transform.lossyScale.y = 0;
        Sent(wall, "LateUpdate");
        Assert.IsNotNull(world.Height(new Vector3(11, 0, 10)));
    }

    [Test]
    public void ASurfaceLoadsABakedAsset()
    {
        byte[] file = File.ReadAllBytes(Path.Combine(BindingTests.Root, "tests/ports/sample.navkiln"));
        var surface = new NavkilnSurface { baked = new TextAsset { bytes = file } };
        Assert.IsTrue(surface.World.Reachable(new Vector3(38, 0, 36), new Vector3(41, 13.4f, 15)));
    }
}
