using System;
using System.Collections.Generic;
using Navkiln.Native;

namespace Navkiln
{
    /// <summary>Agents that walk on a world, and follow its edits. It belongs to one thread at a time.</summary>
    public sealed unsafe class Crowd : NativeObject
    {
        readonly CrowdHandle handle;
        readonly List<CrowdEvent> events = new List<CrowdEvent>();

        /// <summary>Without a config, it has the world's.</summary>
        public Crowd(World world, Config config = null)
        {
            Call.Check(C.navkiln_crowd_new(world.Handle, Config.Of(config), out handle));
        }

        internal override Handle Owned => handle;

        public int Count => Call.Count(Info.AgentCount);

        /// <summary>Of all the steps so far.</summary>
        public double Time => Info.Time;

        CCrowdInfo Info
        {
            get
            {
                CCrowdInfo info;
                Call.Check(C.navkiln_crowd_info(handle, out info));
                return info;
            }
        }

        public AgentState this[uint agent]
        {
            get
            {
                CAgentState state;
                Call.Check(C.navkiln_crowd_agent(handle, agent, out state));
                return new AgentState(state);
            }
        }

        /// <summary>The same level for agents of another size.</summary>
        public void AddWorld(World world) => Call.Check(C.navkiln_crowd_add_world(handle, world.Handle));

        public void Configure(Config config) => Call.Check(C.navkiln_crowd_configure(handle, Config.Of(config)));

        /// <summary>0 uses every core. It is 1 at first, and changes no result.</summary>
        public void SetThreads(int threads) => Call.Check(C.navkiln_crowd_set_threads(handle, threads));

        public uint Add(Vec3 position, AgentOptions options = null)
        {
            uint agent;
            using (var call = new Call())
                Call.Check(C.navkiln_crowd_add(handle, position, AgentOptions.For(call, options), out agent));
            return agent;
        }

        public void Remove(uint agent) => Call.Check(C.navkiln_crowd_remove(handle, agent));
        public bool Has(uint agent) => Call.Found(C.navkiln_crowd_has(handle, agent));

        public void SetDestination(uint agent, Vec3 destination) =>
            Call.Check(C.navkiln_crowd_set_destination(handle, agent, destination));

        public void SetVelocity(uint agent, Vec3 velocity) =>
            Call.Check(C.navkiln_crowd_set_velocity(handle, agent, velocity));

        public void Stop(uint agent) => Call.Check(C.navkiln_crowd_stop(handle, agent));
        public void SetPaused(uint agent, bool paused) => Call.Check(C.navkiln_crowd_set_paused(handle, agent, paused ? 1 : 0));

        public void SetOptions(uint agent, AgentOptions options)
        {
            using (var call = new Call())
                Call.Check(C.navkiln_crowd_set_options(handle, agent, AgentOptions.For(call, options)));
        }

        /// <summary>Puts it anywhere. It keeps its orders.</summary>
        public void Warp(uint agent, Vec3 position) => Call.Check(C.navkiln_crowd_warp(handle, agent, position));

        /// <summary>For a game's physics: moves it along the surface, as near as the walls allow.</summary>
        public void CorrectPosition(uint agent, Vec3 position) =>
            Call.Check(C.navkiln_crowd_correct_position(handle, agent, position));

        public void CompleteLink(uint agent) => Call.Check(C.navkiln_crowd_complete_link(handle, agent));

        /// <summary>Moves all by that time. The list of events is filled again by the next step.</summary>
        public IReadOnlyList<CrowdEvent> Step(double seconds)
        {
            CEvent* first;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_crowd_step(handle, seconds, out first, out count));
                return CrowdEvent.Fill(events, first, count);
            }
        }

        /// <summary>In the order of their ids. With a list to fill, it makes no garbage.</summary>
        public List<AgentState> Agents(List<AgentState> into = null)
        {
            CAgentState* states;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_crowd_agents(handle, out states, out count));
                into = into ?? new List<AgentState>();
                into.Clear();
                for (int i = 0; i < Call.Count(count); i++) into.Add(new AgentState(states[i]));
                return into;
            }
        }

        /// <summary>From where it stands to the end of its path.</summary>
        public Vec3[] Path(uint agent)
        {
            Vec3* points;
            UIntPtr count;
            using (new Loan(handle))
            {
                Call.Check(C.navkiln_crowd_path(handle, agent, out points, out count));
                return Call.Each(count, i => points[i]);
            }
        }

        /// <summary>The agents and the time, but not the config or the worlds.</summary>
        public byte[] Save()
        {
            void* bytes;
            UIntPtr size;
            Call.Check(C.navkiln_crowd_save(handle, out bytes, out size));
            return Call.Take(bytes, size);
        }

        public void Restore(byte[] saved)
        {
            fixed (byte* bytes = saved) Call.Check(C.navkiln_crowd_restore(handle, bytes, Call.Size(saved.Length)));
        }
    }
}
