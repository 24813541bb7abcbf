// Writes the open scenes' navigation meshes for `navkiln import`, one JSON file per agent type.
// Put this file in a folder named Editor, and choose Tools > Export NavMesh for navkiln.
// It needs Unity 2022.3 or later, and the package AI Navigation.
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

public static class NavkilnExport
{
    [MenuItem("Tools/Export NavMesh for navkiln")]
    static void Export()
    {
        string folder = EditorUtility.SaveFolderPanel("Export NavMesh for navkiln", "", "");
        if (string.IsNullOrEmpty(folder)) return;

        var taken = new HashSet<string>();
        for (int i = 0; i < NavMesh.GetSettingsCount(); i++)
        {
            NavMeshBuildSettings agent = NavMesh.GetSettingsByIndex(i);
            NavMeshTriangulation mesh = Triangulate(agent.agentTypeID);
            if (mesh.indices.Length == 0) continue;

            string name = NavMesh.GetSettingsNameFromID(agent.agentTypeID);
            string stem = string.Join("_", name.Split(Path.GetInvalidFileNameChars()));
            while (!taken.Add(stem.ToLowerInvariant())) stem += "_";
            string file = Path.Combine(folder, stem + ".json");
            File.WriteAllText(file, Document(name, agent, mesh));
            Debug.Log("Wrote " + file);
        }
        if (taken.Count == 0) Debug.LogWarning("No NavMesh Surface of the open scenes is baked.");
    }

    // CalculateTriangulation gives all that is loaded, so other agents' surfaces are put aside.
    static NavMeshTriangulation Triangulate(int agentType)
    {
        var others = NavMeshSurface.activeSurfaces.Where(s => s.agentTypeID != agentType).ToList();
        others.ForEach(surface => surface.RemoveData());
        try { return NavMesh.CalculateTriangulation(); }
        finally { others.ForEach(surface => surface.AddData()); }
    }

    static string Document(string name, NavMeshBuildSettings agent, NavMeshTriangulation mesh)
    {
        var links = Object.FindObjectsByType<NavMeshLink>(FindObjectsSortMode.InstanceID)
            .Where(link => link.isActiveAndEnabled && IsActivated(link) && link.agentTypeID == agent.agentTypeID);
        return Members(
            ("agent", Members(
                ("name", Text(name)), ("radius", Number(agent.agentRadius)),
                ("height", Number(agent.agentHeight)), ("climb", Number(agent.agentClimb)),
                ("slope", Number(agent.agentSlope)))),
            ("area_types", Lines(AreaNames().Select(AreaType))),
            ("vertices", Lines(mesh.vertices.Select(Point))),
            ("indices", Lines(mesh.indices.Select(Whole))),
            ("areas", Lines(mesh.areas.Select(Whole))),
            ("links", Lines(links.Select(Link))));
    }

#if UNITY_6000_0_OR_NEWER
    static string[] AreaNames() => NavMesh.GetAreaNames();
#else
    static string[] AreaNames() => GameObjectUtility.GetNavMeshAreaNames();
#endif

    static string AreaType(string name)
    {
        int index = NavMesh.GetAreaFromName(name);
        return Members(
            ("index", Whole(index)), ("name", Text(name)), ("cost", Number(NavMesh.GetAreaCost(index))));
    }

    // Older versions of AI Navigation have no such setting, nor the property `activated`.
    static bool IsActivated(NavMeshLink link) =>
        new SerializedObject(link).FindProperty("m_Activated")?.boolValue ?? true;

    static string Link(NavMeshLink link)
    {
        // A link's ends follow its object's place and turn, but not its scale.
        Vector3 from = link.transform.position + link.transform.rotation * link.startPoint;
        Vector3 to = link.transform.position + link.transform.rotation * link.endPoint;
#if UNITY_6000_0_OR_NEWER
        if (link.startTransform != null) from = link.startTransform.position;
        if (link.endTransform != null) to = link.endTransform.position;
#endif
        // An override replaces the area's cost for each unit of length.
        string cost = link.costModifier < 0 ? "null" : Number(link.costModifier * Vector3.Distance(from, to));
        return Members(
            ("name", Text(link.name)), ("from", Point(from)), ("to", Point(to)),
            ("both_ways", link.bidirectional ? "true" : "false"), ("area", Whole(link.area)),
            ("cost", cost));
    }

    static string Whole(int value) => value.ToString(CultureInfo.InvariantCulture);
    static string Number(float value) => value.ToString("G9", CultureInfo.InvariantCulture);
    static string Point(Vector3 p) => "[" + Number(p.x) + ", " + Number(p.y) + ", " + Number(p.z) + "]";
    static string Lines(IEnumerable<string> items) => "[\n" + string.Join(",\n", items) + "\n]";

    static string Members(params (string key, string json)[] members) =>
        "{" + string.Join(", ", members.Select(member => Text(member.key) + ": " + member.json)) + "}";

    static string Text(string text) => "\"" + string.Concat(text.Select(letter =>
        letter < ' ' || letter == '"' || letter == '\\' ? "\\u" + ((int)letter).ToString("x4") : letter.ToString())) + "\"";
}
