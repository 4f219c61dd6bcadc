import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.tools.*;

/** Prints what javac's parser takes for methods, in each file named on standard input. */
public class ListMethods extends TreePathScanner<Void, Boolean> {
    private static final PrintStream OUT =
            new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);

    private final String path;
    private final SourcePositions positions;

    ListMethods(String path, SourcePositions positions) {
        this.path = path;
        this.positions = positions;
    }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> options = List.of("--enable-preview", "-source", "" + Runtime.version().feature());
        var paths = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String path : paths.lines().toList()) {
            var task = (JavacTask) javac.getTask(
                    null, files, problem -> {}, options, null, files.getJavaFileObjects(path));
            for (CompilationUnitTree unit : task.parse()) {
                new ListMethods(path, Trees.instance(task).getSourcePositions()).scan(unit, false);
            }
        }
        OUT.flush();
    }

    @Override
    public Void visitClass(ClassTree tree, Boolean inBody) {
        return super.visitClass(tree, false);
    }

    @Override
    public Void visitMethod(MethodTree tree, Boolean inBody) {
        if (tree.getBody() != null) {
            String name = tree.getName().toString();
            Tree owner = getCurrentPath().getParentPath().getLeaf();
            print(name.equals("<init>") ? ((ClassTree) owner).getSimpleName() : name, tree.getBody());
        }
        return super.visitMethod(tree, true);
    }

    @Override
    public Void visitBlock(BlockTree tree, Boolean inBody) {
        if (getCurrentPath().getParentPath().getLeaf() instanceof ClassTree) {
            print(tree.isStatic() ? "<static" : "<initializer>", tree);
        }
        return super.visitBlock(tree, true);
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree tree, Boolean inBody) {
        if (!inBody) {
            print("<lambda", tree.getBody());
        }
        return super.visitLambdaExpression(tree, true);
    }

    private void print(CharSequence name, Tree body) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long lastLine = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, body) - 1);
        OUT.println(path + "\t" + name + "\t" + lastLine);
    }
}
