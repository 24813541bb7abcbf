using System;
using UnityEngine;

namespace Navkiln
{
    /// <summary>A member of a surface's crowd, which moves this object.</summary>
    public sealed class NavkilnAgent : MonoBehaviour
    {
        [Tooltip("Unset, it is the first that the scene has.")]
        public NavkilnSurface surface;

        [Min(0.01f)] public float speed = 3.5f;
        [Min(0)] public float stoppingDistance;

        [Tooltip("The lower gives way.")]
        public int priority;

        [Tooltip("Turns the object the way that it walks.")]
        public bool facesForward = true;

        uint? id;

        /// <summary>Arrivals, failures and links.</summary>
        public event Action<CrowdEvent> Happened;

        /// <summary>Its number in the surface's crowd, for all that this component does not offer.</summary>
        public uint Id => id ?? Throw();

        public AgentState State => surface.Crowd[Id];

        public void SetDestination(Vector3 destination) => surface.Crowd.SetDestination(Id, destination);
        public void Stop() => surface.Crowd.Stop(Id);
        public void Warp(Vector3 position) => surface.Crowd.Warp(Id, position);

        /// <summary>Call it after changing the fields from a script.</summary>
        public void ApplyOptions() => surface.Crowd.SetOptions(Id, Options());

        internal void Show(AgentState state)
        {
            transform.position = state.Position;
            Vector3 velocity = state.Velocity;
            if (facesForward && velocity.sqrMagnitude > 0.01f) transform.rotation = Quaternion.LookRotation(velocity);
        }

        // A handler that throws must not cost the other agents their events.
        internal void Tell(CrowdEvent news)
        {
            try
            {
                Happened?.Invoke(news);
            }
            catch (Exception thrown)
            {
                Debug.LogException(thrown, this);
            }
        }

        AgentOptions Options() =>
            new AgentOptions { Speed = speed, StoppingDistance = stoppingDistance, Priority = priority };

        uint Throw()
        {
            throw new InvalidOperationException($"the agent {name} is not enabled, or is not on a surface");
        }

        void OnEnable()
        {
            if (surface == null) surface = FindAnyObjectByType<NavkilnSurface>();
            if (surface == null) throw new InvalidOperationException($"the agent {name} needs a NavkilnSurface in the scene");
            id = surface.Join(this, Options());
        }

        void OnDisable()
        {
            if (id != null && surface != null) surface.Leave(id.Value);
            id = null;
        }
    }
}
