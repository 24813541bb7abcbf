using System;
using System.Collections.Generic;
using UnityEngine;

namespace Navkiln
{
    /// <summary>A world, and the crowd that walks on it. Agents and obstacles name their surface.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class NavkilnSurface : MonoBehaviour
    {
        [Tooltip("A .navkiln file, renamed to .bytes. Without one, the meshes under this object are baked.")]
        public TextAsset baked;

        [Tooltip("Keys of the config, such as agent.radius=0.4")]
        public string[] settings = new string[0];

        readonly Dictionary<uint, NavkilnAgent> agents = new Dictionary<uint, NavkilnAgent>();
        readonly List<AgentState> states = new List<AgentState>();
        World world;
        Crowd crowd;
        Geometry drawn;
        Exception failure;

        /// <summary>It is loaded or baked when it is first asked for.</summary>
        public World World
        {
            get
            {
                if (failure != null) throw new InvalidOperationException($"the surface {name} could not be opened", failure);
                try
                {
                    return world ?? (world = Open());
                }
                catch (Exception thrown)
                {
                    failure = thrown; // so that not every agent bakes it again
                    throw;
                }
            }
        }

        public Crowd Crowd => crowd ?? (crowd = new Crowd(World));

        /// <summary>False before that, and once the surface is destroyed.</summary>
        public bool IsOpen => world != null;

        /// <summary>The active meshes under this object, less those of agents and obstacles.</summary>
        public Level CollectLevel()
        {
            var level = new Level();
            foreach (MeshFilter filter in GetComponentsInChildren<MeshFilter>())
            {
                Mesh mesh = filter.sharedMesh;
                if (mesh == null || filter.GetComponentInParent<NavkilnAgent>() != null ||
                    filter.GetComponentInParent<NavkilnObstacle>() != null) continue;
                MeshRenderer renderer;
                if (filter.TryGetComponent(out renderer) && renderer.isPartOfStaticBatch)
                    throw new InvalidOperationException($"{filter.name} is in a static batch, which cannot be baked while " +
                        "the game plays: clear its Batching Static, or give the surface a baked file");
                if (!mesh.isReadable)
                    throw new InvalidOperationException($"the mesh {mesh.name} cannot be baked: enable Read/Write on it");
                Matrix4x4 place = filter.transform.localToWorldMatrix;
                int[] indices = mesh.triangles;
                if (place.determinant < 0) Array.Reverse(indices); // a mirror turns each triangle over
                level.Add(Array.ConvertAll(mesh.vertices, vertex => (Vec3)place.MultiplyPoint3x4(vertex)), indices);
            }
            return level;
        }

        internal uint Join(NavkilnAgent agent, AgentOptions options)
        {
            uint id = Crowd.Add(agent.transform.position, options);
            agents.Add(id, agent);
            return id;
        }

        internal void Leave(uint id)
        {
            if (agents.Remove(id) && crowd.Has(id)) crowd.Remove(id);
        }

        World Open()
        {
            using (var config = new Config(settings))
            using (Meshes meshes = baked != null ? Meshes.Load(baked.bytes) : Meshes.Bake(CollectLevel(), config))
                return new World(meshes, config);
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void LogWarnings()
        {
            Library.Warned -= Log;
            Library.Warned += Log;
        }

        static void Log(string warning) => Debug.LogWarning("navkiln: " + warning);

        void Update()
        {
            if (crowd == null || Time.deltaTime <= 0) return;
            IReadOnlyList<CrowdEvent> events = crowd.Step(Time.deltaTime);
            NavkilnAgent agent;
            foreach (AgentState state in crowd.Agents(states))
            {
                if (agents.TryGetValue(state.Id, out agent)) agent.Show(state);
            }
            for (int i = 0; i < events.Count; i++)
            {
                if (agents.TryGetValue(events[i].Agent, out agent)) agent.Tell(events[i]);
            }
        }

        void OnDrawGizmosSelected()
        {
            if (!IsOpen) return;
            if (drawn == null || drawn.Version != world.Version) drawn = world.GetGeometry();
            foreach (Line line in drawn.Lines)
            {
                Gizmos.color = line.Kind == LineKind.Wall ? Color.blue : line.Kind == LineKind.Link ? Color.yellow : Color.cyan;
                Gizmos.DrawLine(line.From, line.To);
            }
        }

        void OnDestroy()
        {
            agents.Clear();
            crowd?.Dispose();
            world?.Dispose();
            crowd = null;
            world = null;
        }
    }
}
